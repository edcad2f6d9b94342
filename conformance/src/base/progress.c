#include "base/progress.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "os/program.h"

enum { QUIET_MS = 2000, TERMINAL_MS = 250, LOG_MS = 30000 };

struct fs_progress {
    const char *units;
    uint64_t total;
    double seconds;
    atomic_uint_least64_t done;
    gint64 start;
    GAsyncQueue *ending; /* gets one item when the job is over */
    GThread *thread;
    char note[80]; /* under the lock of the queue */
};

void fs_say_count(GString *out, uint64_t count, const char *noun)
{
    if (count >= 1000) {
        fs_say_count(out, count / 1000, NULL);
        g_string_append_printf(out, ",%03" PRIu64, count % 1000);
    } else {
        g_string_append_printf(out, "%" PRIu64, count);
    }
    if (noun != NULL) {
        g_string_append_printf(out, " %s%s", noun, count == 1 ? "" : "s");
    }
}

char *fs_pace_text(uint64_t cases, double seconds, uint64_t failures)
{
    GString *out = g_string_new(NULL);
    fs_say_count(out, cases, "case");
    g_string_append_printf(out, " in %.1f s, ", seconds);
    fs_say_count(out, (uint64_t)((double)cases / MAX(seconds, 1e-6)), NULL);
    fs_say_count(g_string_append(out, " a second, "), failures, NULL);
    return g_string_free(g_string_append(out, " failed"), FALSE);
}

static void say_progress(GString *line, const fs_progress *p)
{
    const uint64_t done = p->total > 0 ? MIN(p->done, p->total) : p->done;
    const double spent = (double)(g_get_monotonic_time() - p->start) / G_TIME_SPAN_SECOND;
    const double share = MAX(p->total > 0 ? (double)done / (double)p->total : 0,
                             p->seconds > 0 ? spent / p->seconds : 0);
    fs_say_count(line, done, NULL);
    if (p->total > 0) {
        fs_say_count(g_string_append(line, " of "), p->total, NULL);
    }
    g_string_append_printf(line, " %s in %.0f s", p->units, spent);
    g_async_queue_lock(p->ending);
    g_string_append_printf(line, "%s%s", *p->note != '\0' ? ", " : "", p->note);
    g_async_queue_unlock(p->ending);
    if (share > 0 && share < 1) {
        const double left = spent / share - spent;
        g_string_append_printf(line, ", about %.0f %s left", left < 120 ? left + 0.5 : left / 60,
                               left < 120 ? "s" : "minutes");
    }
}

static void *show(void *data)
{
    static const char clear[] = "\r\033[K";
    const fs_progress *p = data;
    const bool on_terminal = fs_is_terminal(stderr);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint64 wait = on_terminal ? QUIET_MS : LOG_MS;
         g_async_queue_timeout_pop(p->ending, wait * 1000) == NULL;
         wait = on_terminal ? TERMINAL_MS : LOG_MS) {
        say_progress(g_string_assign(line, "floatspec: "), p);
        fprintf(stderr, "%s%s%s", on_terminal ? clear : "", line->str, on_terminal ? "" : "\n");
        fflush(stderr);
    }
    fputs(on_terminal && line->len > 0 ? clear : "", stderr);
    return NULL;
}

fs_progress *fs_progress_new(const char *units, uint64_t total, double seconds)
{
    fs_progress *progress = g_new(fs_progress, 1);
    *progress = (fs_progress){
        units, total, seconds, 0, g_get_monotonic_time(), .ending = g_async_queue_new()};
    progress->thread = g_thread_new("progress", show, progress);
    return progress;
}

void fs_progress_add(fs_progress *progress, uint64_t done)
{
    if (progress != NULL) {
        atomic_fetch_add_explicit(&progress->done, done, memory_order_relaxed);
    }
}

void fs_progress_note(fs_progress *progress, const char *note)
{
    g_async_queue_lock(progress->ending);
    g_strlcpy(progress->note, note, sizeof progress->note);
    g_async_queue_unlock(progress->ending);
}

void fs_progress_free(fs_progress *progress)
{
    g_async_queue_push(progress->ending, progress);
    g_thread_join(progress->thread);
    g_async_queue_unref(progress->ending);
    g_free(progress);
}
