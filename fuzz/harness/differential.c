#include "harness/differential.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/error.h"
#include "cases/families/family.h"
#include "protocol/python.h"

enum { SHOWN = 2000 /* bytes of a reply */ };

static struct {
    const char *area;
    bool skipped_ids[FS_FAMILY_IDS];
    fs_generator *generator;
    fs_batch *batch;
    const fs_case *cases[FS_MAX_DECODED]; /* of each exchange */
    GString *planted[FS_MAX_DECODED];     /* what a reference with a pitfall expects of it */
    fz_counterpart counterpart;
    fs_judge *judge; /* NULL until the first input */
} run;

/* An input that names no family would change its meaning when one is added. */
static void skip_free_ids(void)
{
    memset(run.skipped_ids, true, sizeof run.skipped_ids);
    g_autofree char *prefix = g_strconcat(run.area, "/", NULL);
    for (size_t i = 0; i < fs_family_count(); i++) {
        if (g_str_has_prefix(fs_family_group(fs_family_at(i))->name, prefix)) {
            run.skipped_ids[fs_family_id(fs_family_at(i))] = false;
        }
    }
}

void fz_differential_prepare(const char *area)
{
    if (!g_strv_contains(fs_areas, area)) {
        fz_give_up("\"%s\" is not an area; `floatspec list` names them", area);
    }
    run.area = area;
    run.generator = fs_generator_new();
    run.batch = fs_batch_new();
    for (size_t i = 0; i < FS_MAX_DECODED; i++) {
        run.planted[i] = g_string_new(NULL);
    }
    if (getenv("FLOATSPEC_FUZZ_FOR_CORPUS") != NULL) {
        skip_free_ids();
    }
}

static double cpu_seconds(int who)
{
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static void finish(void)
{
    /* An oracle's time is known only once it has ended. */
    run.counterpart.close();
    const double seconds = cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN);
    fprintf(stderr, "%" PRIu64 " cases checked against %s, %.0f a CPU-second\n", fz_checked,
            run.counterpart.identity.name, (double)fz_checked / seconds);
}

static void start(void)
{
    run.counterpart = fz_counterpart_open();
    const fs_identity *identity = &run.counterpart.identity;
    run.judge = fs_judge_new(
        fs_identity_standard(identity, fs_identity_profile(identity),
                             run.counterpart.is_oracle ? FS_LEVEL_STRICT : FS_LEVEL_DEFAULT));
    atexit(finish);
}

/* The reference goes first, so that a request past its limits never reaches the counterpart. */
static void take_request(const char *line, const fs_family *family, void *context)
{
    (void)context;
    const guint place = run.batch->exchanges->len;
    fs_case *one = fs_case_from_reference(run.judge, line, fs_family_group(family));
    fz_require(one != NULL, "a generator wrote the malformed request \"%s\"", line);
    if (run.counterpart.planted_answer != NULL) {
        run.counterpart.planted_answer(fs_judge_reference(run.judge), fs_case_request(one),
                                       g_string_truncate(run.planted[place], 0));
        one = fs_case_from_recording(run.judge, one->request, run.planted[place]->str, one->group);
    }
    if (fs_case_can_fail(one)) {
        run.cases[place] = one;
        fs_batch_add_case(run.batch, one, family);
    }
}

static char *shown(const fs_operation *operation, const char *reply)
{
    g_autoptr(GString) text = g_string_new(NULL);
    fs_python_reply(text, operation, reply, true);
    return fs_printable(text->str, text->len, SHOWN);
}

static G_NORETURN void report(const fs_exchange *exchange, const fs_case *one)
{
    const fs_request request = *fs_case_request(one);
    const char *reference = one->expected;
    GString *python = g_string_new(NULL);
    fs_python_request(python, &request, FS_AS_LITERALS, false);
    fz_finding("mismatch in %s\n"
               "  vector: %s => %s\n"
               "  Python: %s\n"
               "  %s gives %s\n"
               "  the reference gives %s",
               fs_family_group(exchange->kin)->name, exchange->request,
               run.counterpart.is_oracle ? exchange->reply : reference, python->str,
               run.counterpart.identity.name, shown(request.operation, exchange->reply),
               shown(request.operation, reference));
}

/* One round trip an input, finished before it returns: only so does a saved input reproduce. */
void fz_differential_check(const uint8_t *bytes, size_t size)
{
    fz_begin_input();
    if (size > 0 && run.skipped_ids[bytes[0] % FS_FAMILY_IDS]) {
        return;
    }
    if (run.judge == NULL) {
        start();
    }
    fs_batch_clear(run.batch);
    fs_judge_forget(run.judge);
    fs_decode_input(run.generator, run.area, bytes, size, take_request, NULL);
    run.counterpart.answer(run.batch);
    for (size_t i = 0; i < run.batch->exchanges->len; i++) {
        const fs_exchange *exchange = fs_batch_at(run.batch, i);
        if (strcmp(exchange->reply, "unsupported") == 0) {
            continue;
        }
        if (fs_judge_reply(run.cases[i], exchange->reply) != FS_NO_FAULT) {
            report(exchange, run.cases[i]);
        }
        fz_checked++;
    }
}
