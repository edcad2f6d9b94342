/* The suite's own readers. The first byte names one, and the rest is its text. */
#include <glib/gstdio.h>
#include <pyfloat/profile.h>
#include <sys/mman.h>
#include <unistd.h>

#include "baseline/baseline_file.h"
#include "baseline/notation.h"
#include "cases/vectors/vectors.h"
#include "harness/target.h"
#include "protocol/python.h"
#include "subject/handshake.h"

enum { READER_IDS = 8 };

static fs_arena *arena;
static fs_judge *judge;

static void require_printable(const char *what, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        fz_require(g_ascii_isprint(*at), "%s holds the byte 0x%02x", what, (unsigned char)*at);
    }
}

/* Each appends the one spelling of `line`, or returns what is wrong with it. */
static const char *respell_request(const char *line, GString *spelled)
{
    fs_request request;
    const char *problem = fs_request_parse(line, arena, &request);
    if (problem == NULL) {
        fs_put_request(spelled, &request);
        for (fs_spelling spelling = FS_AS_LITERALS; spelling <= FS_AS_UNPACKED; spelling++) {
            g_autoptr(GString) python = g_string_new(NULL);
            fs_python_request(python, &request, spelling, false);
            require_printable("a request in Python", python->str);
        }
    }
    return problem;
}

static const char *respell_reply(const char *line, GString *spelled)
{
    fs_reply reply;
    const char *problem = fs_reply_parse(line, arena, &reply);
    if (problem == NULL) {
        fs_put_reply(spelled, &reply);
        g_autoptr(GString) python = g_string_new(NULL);
        fs_python_reply(python, fs_operation_of("divmod"), line, true);
        require_printable("a reply in Python", python->str);
    }
    return problem;
}

/* Whether `line` is well-formed. If so, what is written for it must read back as itself. */
static bool check_line(const char *(*respell)(const char *, GString *), const char *line)
{
    g_autoptr(GString) once = g_string_new(NULL);
    g_autoptr(GString) twice = g_string_new(NULL);
    if (respell(line, once) != NULL) {
        return false;
    }
    require_printable("a written line", once->str);
    fz_require(respell(once->str, twice) == NULL && g_string_equal(once, twice),
               "\"%s\" reads back as \"%s\"", once->str, twice->str);
    return true;
}

/* Three lines: a request, the reply expected and the reply given. */
static void read_exchange(const char *text, size_t size)
{
    g_autofree char *copy = g_strndup(text, size);
    g_auto(GStrv) lines = g_strsplit(copy, "\n", 3);
    bool can_judge = lines[0] != NULL && check_line(respell_request, lines[0]);
    can_judge &= g_strv_length(lines) == 3 && check_line(respell_reply, lines[1]);
    if (!can_judge) {
        return;
    }
    g_autoptr(GString) request = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    respell_request(lines[0], request);
    respell_reply(lines[1], expected);
    const fs_case *one = fs_case_from_recording(judge, request->str, expected->str, NULL);
    if (fs_case_can_fail(one)) {
        const fs_fault fault = fs_judge_reply(one, lines[2]);
        fz_require(fault == FS_NO_FAULT || fs_rule_broken_by(one, lines[2]) != NULL,
                   "a wrong reply to \"%s\" breaks no rule", lines[0]);
        fz_require(fault != FS_NO_FAULT || check_line(respell_reply, lines[2]),
                   "a malformed reply passes for \"%s\"", lines[0]);
    }
}

static void read_reply(const char *text, size_t size)
{
    g_autofree char *line = g_strndup(text, size);
    check_line(respell_reply, line);
    fs_identity identity;
    if (fs_identity_parse(line, "subject", &identity, NULL)) {
        fz_require(strchr(identity.name, '\033') == NULL && fs_identity_profile(&identity) != NULL,
                   "a handshake gives an unsafe name or no profile");
    }
}

/* The path of a file in memory that holds the text until the next call. */
static const char *as_file(const char *text, size_t size)
{
    static int file = -1;
    static char path[32];
    if (file < 0) {
        file = memfd_create("input", MFD_CLOEXEC);
        g_snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    if (ftruncate(file, 0) != 0 || pwrite(file, text, size, 0) != (ssize_t)size) {
        fz_give_up("cannot write a file in memory: %s", g_strerror(errno));
    }
    return path;
}

static void require_good_error(const GError *error, const char *path)
{
    fz_require(error != NULL && strstr(error->message, path) != NULL,
               "a refusal does not name the file");
    fz_require(g_utf8_validate(error->message, -1, NULL), "an error is not UTF-8");
    for (const char *at = error->message; *at != '\0'; at = g_utf8_next_char(at)) {
        fz_require(!g_unichar_iscntrl(g_utf8_get_char(at)), "an error holds a control character");
    }
}

static void read_vectors(const char *text, size_t size)
{
    const char *const paths[] = {as_file(text, size), NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(fs_vectors) vectors = fs_vectors_load(paths, &error);
    if (vectors == NULL) {
        require_good_error(error, paths[0]);
        return;
    }
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *each = fs_case_at(cases, i);
        fz_require(check_line(respell_request, each->request) &&
                       check_line(respell_reply, each->expected),
                   "a vector file gave a malformed case");
    }
}

static void read_baseline(const char *text, size_t size)
{
    const char *path = as_file(text, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(fs_baseline_file) file = fs_baseline_file_read(path, &error);
    if (file == NULL) {
        require_good_error(error, path);
        return;
    }
    g_autoptr(GPtrArray) entries = fs_entries_of(file->cases);
    for (guint i = 0; i < entries->len; i++) {
        const fs_entry *entry = entries->pdata[i];
        g_autofree char *reply = fs_reply_of_stored(fs_operation_of("divmod"), entry->answer);
        fz_require(reply == NULL || check_line(respell_reply, reply),
                   "a baseline's answer reads as a malformed reply");
        g_autofree char *tidy = g_strdup(entry->name);
        fs_tidy_python(tidy);
        fz_require(entry->old_request == NULL || strcmp(tidy, entry->name) == 0,
                   "the name \"%s\" reads back as \"%s\"", entry->name, tidy);
    }
}

/* The corpus depends on these positions: add at the end. */
static void (*const readers[READER_IDS])(const char *, size_t) = {read_reply, read_exchange,
                                                                  read_vectors, read_baseline};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fz_begin_input();
    if (judge == NULL) {
        arena = fs_arena_new();
        judge = fs_judge_new(fs_full_standard(pf_profile_find(3, 14), FS_LEVEL_STRICT));
    }
    if (size > 0 && readers[bytes[0] % READER_IDS] != NULL) {
        fs_arena_reset(arena);
        fs_judge_forget(judge);
        readers[bytes[0] % READER_IDS]((const char *)bytes + 1, size - 1);
        fz_checked++;
    }
    return 0;
}
