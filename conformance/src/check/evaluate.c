#include "check/evaluate.h"

#include "os/system.h"
#include "protocol/route_source.h"
#include "subject/c_api/c_subject.h"
#include "subject/launch.h"
#include "subject/reported_crash.h"

enum { MAX_ALIGNED = 40 };

/* One who is asked: the reference, CPython or the subject. */
typedef struct party {
    fs_subject *subject;
    char *label;
    fs_judge *judge;
    const char *own_version; /* if it is held to that, and not to the reference that is shown */
    bool decides;            /* whether its faults set the exit status */
} party;

static void clear_party(void *pointer)
{
    party *member = pointer;
    fs_subject_close(member->subject);
    g_free(member->label);
    g_clear_pointer(&member->judge, fs_judge_free);
}

static bool add_party(GArray *parties, const fs_subject_spec *spec, GError **error)
{
    party member = {.subject = fs_subject_open(spec, error)};
    if (member.subject == NULL) {
        return false;
    }
    member.label = g_strdup(fs_subject_identity(member.subject)->name);
    g_array_append_val(parties, member);
    return true;
}

/* A bare request needs no Python, so a missing python3 is only an error if it was asked for. */
static bool add_cpython(GArray *parties, fs_subject_spec spec, const char *command, bool is_c_api,
                        GError **error)
{
    g_autofree char *local = g_find_program_in_path(FS_LOCAL_PYTHON);
    if (command == NULL && local == NULL) {
        g_printerr("floatspec: there is no " FS_LOCAL_PYTHON
                   " to ask; --cpython names a CPython\n");
        return true;
    }
    g_auto(GStrv) argv = (is_c_api ? fs_c_api_subject : fs_python_subject)(
        command != NULL ? command : FS_LOCAL_PYTHON, error);
    spec.argv = argv;
    return argv != NULL && add_party(parties, &spec, error);
}

/* The last party is the one in question, and the reference takes its version. */
static const pf_profile *choose_profile(const fs_settings *settings, const GArray *parties)
{
    if (settings->profile != NULL || parties->len == 0) {
        return settings->subject.profile;
    }
    const party *last = &g_array_index(parties, party, parties->len - 1);
    return fs_identity_profile(fs_subject_identity(last->subject));
}

static bool gather(GArray *parties, const fs_settings *settings, const char *cpython, bool is_c_api,
                   GError **error)
{
    const bool has_subject = settings->subject.argv != NULL;
    if (!add_cpython(parties, settings->subject, cpython, is_c_api, error) ||
        (has_subject && !add_party(parties, &settings->subject, error))) {
        return false;
    }
    const pf_profile *profile = choose_profile(settings, parties);
    for (unsigned i = 0; i < parties->len; i++) {
        party *member = &g_array_index(parties, party, i);
        const fs_identity *identity = fs_subject_identity(member->subject);
        member->decides = i + 1 == parties->len;
        const pf_profile *held =
            has_subject && member->decides ? profile : fs_identity_profile(identity);
        member->judge =
            fs_judge_new(fs_identity_standard(identity, held, fs_settings_level(settings)));
        member->own_version = held != profile ? pf_profile_name(held) : NULL;
    }
    party reference = {.subject = fs_subject_open(&(fs_subject_spec){.profile = profile}, error),
                       .label = g_strconcat("reference ", pf_profile_name(profile), NULL)};
    g_array_prepend_val(parties, reference);
    return true;
}

/* What the party is held to: the reference's answer at the party's own hash width. */
static const char *verdict_on(const party *member, const fs_exchange *exchange, int *status)
{
    const fs_case *one = fs_case_from_reference(member->judge, exchange->request, NULL);
    if (!fs_case_can_fail(one)) {
        return "not compared";
    }
    const fs_fault fault = fs_judge_reply(one, exchange->reply);
    if (member->decides) {
        *status = fault != FS_NO_FAULT || *status == FS_EXIT_FAILED ? FS_EXIT_FAILED : FS_EXIT_OK;
    }
    return fault == FS_NO_FAULT ? "agrees" : fault == FS_MISSING ? "MISSING" : "DIFFERS";
}

static void show_case(const GArray *parties, const char *text, int *status)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    fs_request_parse(text, arena, &request);
    g_autoptr(GString) shown = g_string_new("");
    if (request.route == NULL || !fs_route_script(shown, &request, FS_AS_LITERALS)) {
        fs_python_request(shown, &request, FS_AS_LITERALS, false);
    }
    int width = 0;
    for (unsigned i = 0; i < parties->len; i++) {
        width = MAX(width, (int)MIN(strlen(g_array_index(parties, party, i).label), MAX_ALIGNED));
    }
    g_print("%s\n  %-*s  %s\n", shown->str, width, "request", text);
    for (unsigned i = 0; i < parties->len; i++) {
        const party *member = &g_array_index(parties, party, i);
        const fs_exchange told = fs_with_reported_crash(fs_subject_ask_one(member->subject, text));
        const fs_exchange *exchange = &told;
        g_print("  %-*s  ", width, member->label);
        if (exchange->outcome != FS_ANSWERED) {
            g_print("%s\n", exchange->detail);
            *status = member->decides ? FS_EXIT_FAILED : *status;
            continue;
        }
        fs_python_reply(g_string_truncate(shown, 0), request.operation, exchange->reply, true);
        if (member->judge != NULL && strcmp(exchange->reply, "unsupported") != 0) {
            g_string_append_printf(shown, "  (%s", verdict_on(member, exchange, status));
            if (member->own_version != NULL) {
                g_string_append_printf(shown, ", as %s", member->own_version);
            }
            g_string_append_c(shown, ')');
        }
        g_print("%s\n", shown->str);
    }
}

int fs_evaluate(const fs_settings *settings, const GArray *cases, const char *cpython,
                GError **error)
{
    g_autoptr(GArray) parties = g_array_new(false, false, sizeof(party));
    g_array_set_clear_func(parties, clear_party);
    const bool is_c_api = fs_any_is_c_api(cases);
    if (is_c_api && settings->subject.argv != NULL && !settings->c_api) {
        fs_fail(error, "this is a call of the C API, so the subject needs --c-api");
        return FS_EXIT_UNCHECKED;
    }
    if (!gather(parties, settings, cpython, is_c_api, error)) {
        return FS_EXIT_UNCHECKED;
    }
    if (cases->len == 0) {
        fs_fail(error, "this --route has no way to write this operation with these operands; "
                       "docs/reference/routes.md shows what each route can write");
        return FS_EXIT_UNCHECKED;
    }
    int status = settings->subject.argv != NULL ? FS_EXIT_UNCHECKED : FS_EXIT_OK;
    for (unsigned i = 0; i < cases->len; i++) {
        show_case(parties, g_array_index(cases, fs_written, i).request, &status);
    }
    if (status == FS_EXIT_UNCHECKED) {
        fs_fail(error, "the subject's answer was not compared: either the subject does not support "
                       "this case, or the case needs --strict, or any answer is allowed");
    }
    return status;
}
