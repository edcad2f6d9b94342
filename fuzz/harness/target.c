#include "harness/target.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { COULD_NOT_CHECK = 2, PATIENCE = 20000 /* inputs */ };

uint64_t fz_checked;

static bool is_under_afl(void)
{
    return getenv("__AFL_SHM_ID") != NULL;
}

static G_GNUC_PRINTF(2, 0) void say(const char *label, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    fprintf(stderr, "%s: %s\n", label, text);
}

void fz_finding(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("FINDING", format, arguments);
    va_end(arguments);
    abort();
}

void fz_give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("COULD NOT CHECK", format, arguments);
    va_end(arguments);
    /* AFL++ takes any exit for a pass and a signal for a finding, but stops without its server. */
    if (is_under_afl()) {
        kill(getppid(), SIGKILL);
    }
    /* libFuzzer takes exit() for a finding. */
    _exit(COULD_NOT_CHECK);
}

static void refuse_to_pass_unchecked(void)
{
    if (fz_checked == 0) {
        fz_give_up("no input held a case that could be checked");
    }
}

void fz_begin_input(void)
{
    static uint64_t inputs;
    if (inputs == 0 && !is_under_afl()) {
        atexit(refuse_to_pass_unchecked);
    }
    /* AFL++'s persistent child waits between inputs as a stopped process, which sees no EOF. */
    if (inputs++ == 0 && is_under_afl()) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    if (inputs == PATIENCE && fz_checked == 0) {
        fz_give_up("every case of the first %d inputs was unsupported", PATIENCE);
    }
}
