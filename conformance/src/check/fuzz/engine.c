#include "check/fuzz/engine.h"

#include <errno.h>

#include "base/shipped.h"
#include "cases/families/fuzz_input.h"
#include "os/program.h"
#include "subject/process.h"

enum {
    SMALLEST_MAP = 1 << 16,
    LARGEST_MAP = 1 << 23,
    SECONDS_TO_START = 60,
    LAST_WORDS_SIZE = 800
};

/* The target that AFL++ starts only tells us where its pipes and its memory are. */
static const char relay[] = "echo $$ $__AFL_SHM_ID ${__AFL_CMPLOG_SHM_ID:--1} "
                            ">>\"$FLOATSPEC_TARGETS\"; exec sleep 2000000000";

struct fs_engine {
    fs_engine_options options;
    char *targets_path;
    fs_process *process;
    gint64 start; /* in Unix seconds, less one because the kernel's clock is coarser */
    fs_target targets[2];
    guint target_count;
};

bool fs_measure_map(const fs_subject_spec *subject, size_t *map_size, GError **error)
{
    fs_process *process =
        fs_process_start_with(subject->argv, (char *[]){"AFL_DUMP_MAP_SIZE=1", NULL}, error);
    if (process == NULL) {
        return false;
    }
    fs_text line;
    guint64 size = 0;
    fs_process_dismiss(process, subject->start_timeout);
    const bool has_map = fs_process_read_line(process, 1, &line) == FS_HEARD_LINE &&
                         g_ascii_string_to_unsigned(line.bytes, 10, 1, LARGEST_MAP, &size, NULL);
    fs_process_free(process);
    *map_size = (MAX((size_t)size + FS_MAX_SOURCES, SMALLEST_MAP) + 63) / 64 * 64;
    return has_map ||
           fs_fail(error,
                   "the subject is not instrumented, so there is no coverage to follow. Build "
                   "it again with AFL++'s compiler, for example:\n"
                   "  AFL_LLVM_CMPLOG=1 make CC=afl-clang-fast\n"
                   "To try random cases on it as it is, use floatspec sweep.");
}

G_GNUC_PRINTF(2, 3) static void add_word(GPtrArray *words, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_ptr_array_add(words, g_strdup_vprintf(format, values));
    va_end(values);
}

static void add_words(GPtrArray *words, const char *text)
{
    g_auto(GStrv) split = g_strsplit(text, " ", -1);
    for (char **word = split; *word != NULL; word++) {
        add_word(words, "%s", *word);
    }
}

static char *path_in(const fs_engine_options *options, const char *name)
{
    return g_build_filename(options->directory, name, NULL);
}

/* Compiles adapters/fuzz/NAME.c into the run's directory. */
static bool build(const fs_engine_options *options, const char *name, const char *command,
                  const char *advice, GError **error)
{
    g_autofree char *shipped = g_strdup_printf("adapters/fuzz/%s.c", name);
    g_autofree char *source = fs_shipped_path(shipped);
    g_autofree char *made = path_in(options, name);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    add_words(words, command);
    add_word(words, "-DMAP_SIZE=%zu", options->map_size);
    add_word(words, "-o%s", made);
    add_word(words, "%s", source);
    g_ptr_array_add(words, NULL);
    fs_process *compiler = fs_process_start((char **)words->pdata, NULL);
    const bool built = compiler != NULL && fs_process_dismiss(compiler, SECONDS_TO_START);
    g_autofree char *said = compiler != NULL ? fs_process_last_words(compiler) : g_strdup("");
    g_clear_pointer(&compiler, fs_process_free);
    return built || fs_fail(error, "%s%s%s", advice, *said != '\0' ? "\n" : "", said);
}

/* Neither engine guesses a boundary double or a keyword by itself. */
static bool write_dictionary(const fs_engine_options *options, GError **error)
{
    g_autofree char *path = path_in(options, "dictionary");
    g_autoptr(GString) all = g_string_new(NULL);
    static const char *const areas[] = {"construct", "text", "hex", "pack", "json"};
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        g_autofree char *name = g_strdup_printf("corpus/dictionaries/%s.dict", areas[i]);
        g_autofree char *words = fs_shipped_read(name, NULL, error);
        if (words == NULL) {
            return false;
        }
        g_string_append(all, words);
    }
    return fs_write_file(path, all->str, all->len, error);
}

bool fs_prepare_engine(const fs_engine_options *options, GError **error)
{
    static const char needs_cc[] = "fuzz needs a C compiler called cc. On Debian or Ubuntu, run:\n"
                                   "  sudo apt install build-essential";
    g_autofree char *afl = g_find_program_in_path("afl-fuzz");
    if (!options->is_libfuzzer && afl == NULL) {
        return fs_fail(error, "AFL++ is not installed: there is no afl-fuzz on PATH. On Debian or "
                              "Ubuntu, run:\n  sudo apt install afl++");
    }
    return write_dictionary(options, error) &&
           (options->is_libfuzzer
                ? build(options, "bridge", "clang -O2 -fsanitize=fuzzer",
                        "--engine libfuzzer needs clang with libFuzzer. On Debian or Ubuntu, run:\n"
                        "  sudo apt install clang libclang-rt-dev",
                        error)
                : build(options, "pointer_probe", "cc -shared -fPIC", needs_cc, error) &&
                      build(options, "only_solve", "cc -shared -fPIC", needs_cc, error));
}

/* The engine's own time limit is out of reach, since floatspec deals with a subject that hangs. */
static void put_afl_command(GPtrArray *words, const fs_engine_options *options, unsigned job)
{
    add_words(words, "afl-fuzz -t 3000000 -m none -c /bin/sh");
    if (options->only_solves) {
        add_words(words, "-Z -l 3");
        add_word(words, "-i%s/seeds-%u", options->directory, job);
        add_word(words, "-o%s/solved-%u", options->directory, job);
    } else {
        add_words(words, "-l 2");
        add_word(words, "-Sjob%u", job);
        add_word(words, "-i%s/seeds", options->directory);
        add_word(words, "-o%s/afl", options->directory);
    }
    add_word(words, "-G%d", FS_MAX_FUZZ_INPUT);
    add_word(words, "-s%u", options->seed + job);
    add_word(words, "-x%s/dictionary", options->directory);
    add_words(words, "-- /bin/sh -c");
    add_word(words, "%s", relay);
}

static void put_libfuzzer_command(GPtrArray *words, const fs_engine_options *options, unsigned job)
{
    add_word(words, "%s/bridge", options->directory);
    add_words(words, "-timeout=0 -verbosity=0 -len_control=0 -rss_limit_mb=0");
    add_word(words, "-max_len=%d", FS_MAX_FUZZ_INPUT);
    add_word(words, "-seed=%u", options->seed + job + 1);
    add_word(words, "-dict=%s/dictionary", options->directory);
    add_word(words, "-artifact_prefix=%s/", options->directory);
    add_word(words, "%s/seeds", options->directory);
}

static bool fail_with_last_words(const fs_engine *engine, GError **error)
{
    g_autofree char *path = g_strconcat(engine->targets_path, ".log", NULL);
    g_autofree char *log = NULL;
    gsize size = 0;
    g_file_get_contents(path, &log, &size, NULL);
    const size_t shown = MIN(size, LAST_WORDS_SIZE);
    g_autofree char *words = fs_printable(log != NULL ? log + size - shown : "", shown, shown);
    return fs_fail(error, "the fuzzing engine stopped, and its output ended with:\n%s", words);
}

/* An engine that is killed cannot free its shared memory. */
static void free_memory_later(const fs_engine *engine)
{
    g_autofree char *path = g_strconcat(engine->targets_path, ".pid", NULL);
    g_autofree char *id = NULL;
    if (g_file_get_contents(path, &id, NULL, NULL) && *id != '\0') {
        fs_free_shared_memory_of((int)g_ascii_strtoll(id, NULL, 10), engine->start);
    }
}

static bool link_target(fs_engine *engine, const char *line, GError **error)
{
    /* AFL++'s fork server says that it has options, the size of its map, and today's comparison
     * log.
     */
    const uint32_t hello = 0xc2000001U | (uint32_t)(engine->options.map_size - 1) << 1;
    g_auto(GStrv) fields = g_strsplit(line, " ", -1);
    int numbers[3] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers) && fields[i] != NULL; i++) {
        numbers[i] = (int)g_ascii_strtoll(fields[i], NULL, 10);
    }
    const bool logs_comparisons = numbers[2] >= 0;
    fs_target *target = &engine->targets[logs_comparisons];
    *target = (fs_target){fs_engine_link_open(numbers[0], numbers[1]), .process = numbers[0]};
    if (target->link == NULL) {
        return fs_fail(error, "cannot reach the fuzzing engine: %s", g_strerror(errno));
    }
    free_memory_later(engine);
    target->comparisons = numbers[2];
    engine->target_count++;
    fs_engine_link_send(target->link, &hello, 1);
    return true;
}

/* Takes up the next target, if the engine has started it. */
static bool look_for_target(fs_engine *engine, GError **error)
{
    g_autofree char *text = NULL;
    if (engine->target_count > 1 || !g_file_get_contents(engine->targets_path, &text, NULL, NULL)) {
        return true;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    return g_strv_length(lines) < engine->target_count + 2 ||
           link_target(engine, lines[engine->target_count], error);
}

static bool await_target(fs_engine *engine, GError **error)
{
    const gint64 end = g_get_monotonic_time() + SECONDS_TO_START * G_TIME_SPAN_SECOND;
    while (engine->targets[0].link == NULL) {
        fs_text unused;
        if (g_get_monotonic_time() > end ||
            fs_process_read_line(engine->process, 0.001, &unused) != FS_HEARD_NOTHING) {
            return fail_with_last_words(engine, error);
        }
        if (!look_for_target(engine, error)) {
            return false;
        }
    }
    return true;
}

fs_engine *fs_engine_start(const fs_engine_options *options, unsigned job, GError **error)
{
    g_autoptr(fs_engine) engine = g_new0(fs_engine, 1);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    engine->options = *options;
    engine->start = g_get_real_time() / G_USEC_PER_SEC - 1;
    engine->targets_path =
        g_strdup_printf("%s/targets-%u-%d", options->directory, job, options->only_solves);
    /* Nobody reads the engine's output while it runs, so a pipe would fill. */
    add_words(words, "/bin/sh -c");
    add_word(words, "echo $$ >\"$FLOATSPEC_TARGETS.pid\"; "
                    "exec \"$@\" 3>&1 >\"$FLOATSPEC_TARGETS.log\" 2>&1");
    add_word(words, "sh");
    (options->is_libfuzzer ? put_libfuzzer_command : put_afl_command)(words, options, job);
    add_word(variables, "FLOATSPEC_TARGETS=%s", engine->targets_path);
    add_word(variables, "AFL_MAP_SIZE=%zu", options->map_size);
    add_words(variables,
              "AFL_NO_UI=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 "
              "AFL_SKIP_BIN_CHECK=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 "
              "AFL_FAST_CAL=1 AFL_DISABLE_TRIM=1 AFL_SYNC_TIME=1 AFL_FORKSRV_INIT_TMOUT=60000");
    if (options->only_solves) {
        add_word(variables, "AFL_CUSTOM_MUTATOR_ONLY=1");
        add_word(variables, "AFL_CUSTOM_MUTATOR_LIBRARY=%s/only_solve", options->directory);
    }
    g_ptr_array_add(words, NULL);
    g_ptr_array_add(variables, NULL);
    engine->process =
        fs_process_start_with((char **)words->pdata, (char **)variables->pdata, error);
    return engine->process != NULL && await_target(engine, error) ? g_steal_pointer(&engine) : NULL;
}

void fs_engine_free(fs_engine *engine)
{
    g_clear_pointer(&engine->process, fs_process_free);
    free_memory_later(engine);
    for (size_t i = 0; i < G_N_ELEMENTS(engine->targets); i++) {
        g_clear_pointer(&engine->targets[i].link, fs_engine_link_free);
    }
    g_free(engine->targets_path);
    g_free(engine);
}

const fs_target *fs_engine_next(fs_engine *engine, GError **error)
{
    enum { PATIENCE_MS = 20 };
    fs_engine_link *const links[] = {engine->targets[0].link, engine->targets[1].link};
    size_t ready = 0;
    const fs_engine_event event =
        fs_engine_link_wait(links, engine->target_count, PATIENCE_MS, &ready);
    if (event == FS_ENGINE_GONE) {
        fail_with_last_words(engine, error);
        return NULL;
    }
    if (event == FS_ENGINE_IDLE) {
        look_for_target(engine, error);
    }
    return event == FS_ENGINE_ASKS ? &engine->targets[ready] : NULL;
}

void fs_engine_answer(const fs_target *target)
{
    fs_engine_link_send(target->link, (uint32_t[]){(uint32_t)target->process, 0}, 2);
}
