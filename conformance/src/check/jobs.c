/* Several subjects at once. */
#include "check/check.h"
#include "os/program.h"

/* With fewer, starting another process costs a slow starter more than it saves. */
enum { CASES_FOR_A_JOB = 20000 };

typedef struct job {
    const fs_subject_spec *spec;
    fs_subject *subject; /* NULL to start one */
    unsigned number;
    fs_job_function *work;
    void *context;
    GThread *thread;
    GError *error;
    GError *ending;
} job;

unsigned fs_check_job_count(const fs_check *check, uint64_t cases)
{
    return check->settings->jobs > 0
               ? (unsigned)check->settings->jobs
               : (unsigned)CLAMP(cases / CASES_FOR_A_JOB, 1, fs_processor_count());
}

static void *run_job(void *data)
{
    job *self = data;
    g_autoptr(fs_subject) subject =
        self->subject != NULL ? self->subject : fs_subject_open(self->spec, &self->error);
    if (subject != NULL) {
        self->work(self->number, subject, self->context);
        fs_subject_dismiss(subject, fs_interrupted() ? NULL : &self->ending);
    }
    return NULL;
}

bool fs_check_run_jobs(fs_check *check, unsigned count, fs_job_function *work, void *context,
                       GError **error)
{
    g_autofree job *jobs = g_new0(job, count);
    for (unsigned i = count; i-- > 0;) {
        jobs[i] = (job){&check->spec, i == 0 ? g_steal_pointer(&check->subject) : NULL, i, work,
                        .context = context};
        if (i > 0) {
            jobs[i].thread = g_thread_new("job", run_job, &jobs[i]);
        }
    }
    run_job(&jobs[0]);
    bool started = true;
    for (unsigned i = 0; i < count; i++) {
        if (i > 0) {
            g_thread_join(jobs[i].thread);
        }
        if (jobs[i].error != NULL && started && !fs_interrupted()) {
            started = fs_fail(error, "job %u: %s%s", i + 1, jobs[i].error->message,
                              i > 0 ? "\nIf only one process of the subject can run at a time, add "
                                      "--jobs 1."
                                    : "");
        }
        g_clear_error(&jobs[i].error);
        if (check->unfinished == NULL) {
            check->unfinished = g_steal_pointer(&jobs[i].ending);
        }
        g_clear_error(&jobs[i].ending);
    }
    return started;
}
