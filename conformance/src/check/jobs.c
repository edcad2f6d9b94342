/* Several subjects at once. */
#include "check/check.h"
#include "os/program.h"

typedef struct job {
    const fs_check *check;
    unsigned number;
    fs_job_function *work;
    void *context;
    GThread *thread;
    GError *error;
    GError *ending;
} job;

static void *run_job(void *data)
{
    job *self = data;
    g_autoptr(fs_subject) subject = fs_subject_open(&self->check->settings->subject, &self->error);
    if (subject != NULL) {
        g_autoptr(fs_judge) judge = fs_judge_new(*fs_judge_standard(self->check->judge));
        self->work(self->number, subject, judge, self->context);
        fs_subject_dismiss(subject, &self->ending);
    }
    return NULL;
}

bool fs_check_run_jobs(fs_check *check, fs_job_function *work, void *context, GError **error)
{
    const unsigned count = (unsigned)check->settings->jobs;
    g_autofree job *jobs = g_new0(job, count);
    for (unsigned i = 1; i < count; i++) {
        jobs[i] = (job){check, i, work, context, NULL, NULL, NULL};
        jobs[i].thread = g_thread_new("job", run_job, &jobs[i]);
    }
    work(0, check->subject, check->judge, context);
    bool started = true;
    for (unsigned i = 1; i < count; i++) {
        g_thread_join(jobs[i].thread);
        if (jobs[i].error != NULL && started && !fs_interrupted()) {
            started = fs_fail(error, "job %u: %s", i + 1, jobs[i].error->message);
        }
        g_clear_error(&jobs[i].error);
        if (check->unfinished == NULL) {
            check->unfinished = g_steal_pointer(&jobs[i].ending);
        }
        g_clear_error(&jobs[i].ending);
    }
    return started;
}
