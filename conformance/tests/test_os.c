/* The system calls: what os/ promises, and that no other folder makes any. */
#include "command.h"
#include "os/file.h"
#include "subject/process.h"

#define ISO_HEADERS                                                                                \
    "assert|errno|float|inttypes|limits|math|stdalign|stdarg|stdatomic|stdbool|stddef|stdint|"     \
    "stdio|stdlib|string"

START_TEST(only_os_includes_a_system_header)
{
    const ran found =
        shell("cd $SOURCE/conformance/src && grep -rE --include='*.[ch]' --exclude-dir=os "
              "'^ *# *(include *<|define _[A-Z]+_SOURCE)' . | "
              "grep -vE '<(" ISO_HEADERS "|glib|gmp|mpfr|jansson|zstd|pyfloat/[a-z]+)\\.h>'");
    ck_assert_str_eq(found.err, "");
    ck_assert_str_eq(found.out, "");
}
END_TEST

/* Those that the allowed headers declare. */
START_TEST(only_os_makes_a_call_that_differs_between_systems)
{
    const ran found =
        shell("cd " BUILD_DIR "/conformance && for library in libfs_*.a; do "
              "[ $library = libfs_os.a ] || nm -Au $library; done | grep -E ' U (fopen|freopen|"
              "remove|rename|tmpfile|system|signal|raise|g_spawn_.*|g_shell_.*|g_file_set_.*|"
              "g_file_open_tmp|g_dir_make_tmp|g_mkdir.*|g_get_num_processors)$'");
    ck_assert_str_eq(found.err, "");
    ck_assert_str_eq(found.out, "");
}
END_TEST

/* These differ between systems. To use another inexact one, add it to expect/same_math.h. */
START_TEST(no_inexact_function_comes_from_the_c_library)
{
    const ran found = shell("cd " BUILD_DIR " && nm -Au conformance/libfs_*.a impl/stdlib/*.a | "
                            "grep -E ' U (a?(sin|cos|tan)h?|atan2|sincos|exp(2|m1)?|log(2|10|1p)?|"
                            "pow|cbrt|hypot|erfc?|[lt]gamma|fma|modf|round|qsort|rand)[fl]?$'");
    ck_assert_str_eq(found.err, "");
    ck_assert_str_eq(found.out, "");
}
END_TEST

static char *scratch_path(const char *name)
{
    g_autofree char *directory = g_strchomp(g_strdup(shell("pwd").out));
    return g_build_filename(directory, name, NULL);
}

START_TEST(a_replaced_file_keeps_its_mode_and_its_link)
{
    assert_status(shell("mkdir replace && cd replace && echo old >file && chmod 767 file && "
                        "ln -s file link && ln -s new dangling"),
                  0);
    g_autofree char *link = scratch_path("replace/link");
    g_autofree char *dangling = scratch_path("replace/dangling");
    ck_assert(fs_replace_file(link, "one\n", 4));
    ck_assert(fs_replace_file(dangling, "two\n", 4));
    ck_assert_str_eq(shell("cd replace && cat file new && stat -c %%a file && ls -AF").out,
                     "one\ntwo\n767\ndangling@\nfile*\nlink@\nnew\n");
}
END_TEST

enum { WRITERS = 4, TURNS = 25 };

static void *add_marks(void *path)
{
    for (int i = 0; i < TURNS; i++) {
        G_GNUC_UNUSED g_autoptr(fs_file_lock) lock = fs_lock_file(path);
        g_autofree char *old = NULL;
        g_file_get_contents(path, &old, NULL, NULL);
        g_autofree char *marked = g_strconcat("x", old, NULL);
        fs_replace_file(path, marked, strlen(marked));
    }
    return NULL;
}

START_TEST(no_update_under_the_lock_is_lost)
{
    assert_status(shell("mkdir lock"), 0);
    g_autofree char *path = scratch_path("lock/marks");
    GThread *writers[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        writers[i] = g_thread_new("writer", add_marks, path);
    }
    for (int i = 0; i < WRITERS; i++) {
        g_thread_join(writers[i]);
    }
    ck_assert_str_eq(shell("ls -A lock; wc -c <lock/marks").out, "marks\n100\n");
}
END_TEST

START_TEST(a_process_gets_our_variables_and_its_own)
{
    g_setenv("OURS", "kept", TRUE);
    g_setenv("BOTH", "old", TRUE);
    fs_process *process = fs_process_start_with((char *[]){"sh", "-c", "echo $OURS $BOTH", NULL},
                                                (char *[]){"BOTH=a=b", NULL}, NULL);
    fs_text line;
    ck_assert_int_eq(fs_process_read_line(process, 60, &line), FS_HEARD_LINE);
    ck_assert_str_eq(line.bytes, "kept a=b");
    ck_assert_str_eq(g_getenv("BOTH"), "old");
    fs_process_free(process);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_os_includes_a_system_header);
    tcase_add_test(tests, only_os_makes_a_call_that_differs_between_systems);
    tcase_add_test(tests, no_inexact_function_comes_from_the_c_library);
    tcase_add_test(tests, a_replaced_file_keeps_its_mode_and_its_link);
    tcase_add_test(tests, no_update_under_the_lock_is_lost);
    tcase_add_test(tests, a_process_gets_our_variables_and_its_own);
}
