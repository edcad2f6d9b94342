#include "diagnose/reproduce.h"

#include <math.h>

#include "diagnose/diagnosis.h"
#include "protocol/route_source.h"
#include "subject/c_api/c_subject.h"
#include "subject/compiled/reproducer.h"

typedef struct search {
    fs_subject *subject;
    const fs_result *result;
    fs_request request;
    bool can_ask; /* until the subject proves unable to evaluate, or dies of it */
} search;

/* The subject's reply, valid until the next call; or NULL. */
static const char *evaluate(search *s, const GString *source)
{
    if (!s->can_ask) {
        return NULL;
    }
    g_autoptr(GString) line = g_string_new("evaluate");
    fs_put_text(line, FS_STR, source->str, source->len);
    const fs_exchange *exchange = fs_subject_ask_one(s->subject, line->str);
    s->can_ask = exchange->outcome == FS_ANSWERED;
    return s->can_ask && strcmp(exchange->reply, "unsupported") != 0 ? exchange->reply : NULL;
}

static bool reads_exactly(search *s, const fs_value *operand, fs_spelling spelling)
{
    if (operand->kind == FS_OBJECT) {
        return reads_exactly(s, &operand->object->base, spelling);
    }
    for (size_t i = 0; i < operand->list.count; i++) {
        if (!reads_exactly(s, &operand->list.items[i], spelling)) {
            return false;
        }
    }
    if (operand->kind != FS_INT && (operand->kind != FS_FLOAT || isnan(operand->real))) {
        return true;
    }
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GString) exact = g_string_new("ok");
    fs_python_value(source, operand, spelling);
    fs_put_value(exact, operand);
    return g_strcmp0(evaluate(s, source), exact->str) == 0;
}

static bool reads_operands(search *s, fs_spelling spelling)
{
    for (size_t i = 0; i < s->request.count; i++) {
        if (!reads_exactly(s, &s->request.operands[i], spelling)) {
            return false;
        }
    }
    return true;
}

/* Appends the expression if it gives the same wrong answer. */
static bool confirm(search *s, fs_spelling spelling, bool substitute, GString *python)
{
    const fs_case *failed = s->result->asked;
    g_autoptr(GString) source = g_string_new(NULL);
    fs_python_request(source, &s->request, spelling, substitute);
    const char *reply = evaluate(s, source);
    if (reply == NULL || !fs_same_answer(failed, reply, s->result->actual) ||
        fs_judge_reply(failed, reply) != s->result->fault) {
        return false;
    }
    g_string_append(python, source->str);
    return true;
}

/* Without the subject's word, literals are trusted unless the run saw it misread a number. */
static fs_spelling untried_spelling(const GArray *results)
{
    for (guint i = 0; i < results->len; i++) {
        const fs_result *result = &g_array_index(results, fs_result, i);
        const fs_case *one = result->asked;
        const char *text = strstr(one->request, " s:");
        if (result->fault == FS_WRONG_VALUE && one->operation->text == FS_NUMERAL && text != NULL &&
            g_str_has_prefix(one->expected, "ok f:") &&
            text[strlen(" s:") + strspn(text + strlen(" s:"), "0123456789.e+-")] == '\0') {
            return FS_AS_COMPUTED;
        }
    }
    return FS_AS_LITERALS;
}

/* Whether the subject lacks the function that the operation's expression starts with. */
static bool needs_substitute(search *s)
{
    const char *expression = s->request.operation->expressions[s->request.count];
    g_autoptr(GString) name = g_string_new_len(expression, (gssize)strcspn(expression, "("));
    const char *reply = s->request.operation->substitute != NULL ? evaluate(s, name) : NULL;
    return reply != NULL && g_str_has_prefix(reply, "raise NameError");
}

static void put_script(const search *s, fs_spelling spelling, GString *script)
{
    if (!fs_put_c_reproducer(script, s->subject, &s->request, spelling) &&
        s->request.route != NULL) {
        fs_route_script(script, &s->request, spelling);
    }
}

bool fs_reproduce(const fs_result *result, GString *python, GString *script, void *context)
{
    static const fs_spelling spellings[] = {FS_AS_LITERALS, FS_AS_COMPUTED, FS_AS_UNPACKED,
                                            FS_AS_PARSED};
    fs_diagnosis *diagnosis = context;
    fs_subject *subject = fs_diagnosis_subject(diagnosis);
    search s = {subject, result, *fs_case_request(result->asked), subject != NULL};
    if (diagnosis->is_compiled) {
        fs_python_request(python, &s.request, FS_AS_LITERALS, false);
        return subject != NULL && fs_put_typed_reproducer(script, subject, result);
    }
    const bool answered = result->fault != FS_CRASHED && result->fault != FS_HUNG;
    const fs_spelling *first_exact = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (!reads_operands(&s, spellings[i])) {
            continue;
        }
        first_exact = first_exact != NULL ? first_exact : &spellings[i];
        if (answered && (confirm(&s, spellings[i], false, python) ||
                         (s.request.operation->substitute != NULL &&
                          confirm(&s, spellings[i], true, python)))) {
            put_script(&s, spellings[i], script);
            return true;
        }
    }
    const fs_spelling spelling =
        first_exact != NULL ? *first_exact : untried_spelling(diagnosis->results->kept);
    fs_python_request(python, &s.request, spelling, needs_substitute(&s));
    put_script(&s, spelling, script);
    return false;
}
