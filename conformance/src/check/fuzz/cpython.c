/* Confirming a campaign's failures on a live CPython. */
#include "check/fuzz/campaign.h"
#include "os/program.h"
#include "os/system.h"
#include "subject/c_api/c_subject.h"
#include "subject/launch.h"

/* That of the subject's version if it is installed, or else any; NULL if there is none. */
static fs_subject *open_cpython(const fs_campaign *campaign)
{
    const fs_standard *standard = fs_judge_standard(campaign->check->judge);
    g_autofree char *own = g_strconcat("python", pf_profile_name(standard->profile), NULL);
    const char *const commands[] = {own, FS_LOCAL_PYTHON};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_auto(GStrv) argv =
            (standard->is_c_api ? fs_c_api_subject : fs_python_subject)(commands[i], NULL);
        fs_subject_spec spec = campaign->oracle;
        spec.argv = argv;
        g_autoptr(fs_subject) python = fs_subject_open(&spec, NULL);
        if (python != NULL && g_str_has_prefix(fs_subject_identity(python)->name, "CPython")) {
            return g_steal_pointer(&python);
        }
    }
    return NULL;
}

void fs_confirm_with_cpython(fs_campaign *campaign)
{
    fs_check *check = campaign->check;
    if (campaign->oracle.argv != NULL || fs_interrupted() ||
        fs_results_total(check->results, FS_FAIL) == 0) {
        return;
    }
    g_autoptr(fs_subject) python = open_cpython(campaign);
    if (python == NULL) {
        fs_check_notice(check, "there is no CPython on PATH to confirm the expected answers");
        return;
    }
    const fs_identity *identity = fs_subject_identity(python);
    g_autoptr(fs_judge) judge = fs_judge_new(fs_identity_standard(
        identity, fs_identity_profile(identity), fs_judge_standard(check->judge)->level));
    guint confirmed = 0;
    guint shared = 0;
    guint failures = 0;
    for (guint i = 0; i < check->results->kept->len; i++) {
        fs_result *failure = fs_result_at(check->results->kept, i);
        if (failure->verdict != FS_FAIL) {
            continue;
        }
        failures++;
        const fs_exchange *exchange = fs_subject_try_one(python, failure->asked->request);
        if (exchange->outcome != FS_ANSWERED) {
            continue;
        }
        /* Another version speaks only of a case whose answer is the same in both. */
        const fs_case *its = fs_case_from_reference(judge, failure->asked->request, NULL);
        if (fs_judge_reply(failure->asked, exchange->reply) == FS_NO_FAULT) {
            confirmed++;
        } else if (fs_judge_reply(failure->asked, its->expected) == FS_NO_FAULT &&
                   fs_same_answer(its, exchange->reply, failure->actual)) {
            shared++;
        }
    }
    fs_check_notice(check,
                    "%s gives the expected answer for %u of the %u failing cases that it was asked "
                    "to confirm%s",
                    identity->name, confirmed, failures,
                    confirmed + shared < failures ? "; some depend on the version or the platform"
                                                  : "");
    if (shared > 0) {
        fs_check_notice(check,
                        "%s gives the subject's wrong answer for %u of those cases, so either it "
                        "has the same bug or floatspec is mistaken",
                        identity->name, shared);
    }
}
