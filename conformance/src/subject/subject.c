#include "subject/subject.h"

#include "os/program.h"
#include "subject/calibration.h"

enum {
    CRASHES_OF_A_KIN = 3,
    RESTARTS = 40,
    MOST_RESTARTS = 200,
    RESTARTS_FOR_A_TIMEOUT = 5,   /* it has cost a wait as well */
    ANSWERS_FOR_A_RESTART = 1000, /* so that one that mostly works is run to the end */
    PATIENCE = 200,               /* restarts more, with one more for each answer */
    MOST_SECONDS_TO_EXIT = 10
};

struct fs_subject {
    fs_subject_spec spec; /* owns its argv and its variables */
    fs_identity identity;
    fs_batch *single; /* for fs_subject_ask_one */

    fs_reference *reference; /* NULL for a process */
    fs_arena *arena;
    GString *reply;

    fs_conversation conversation;
    GHashTable *crashes_of_kin;
    int restarts_left;
    int64_t patience;
    uint64_t answers;
    char *why_spent;  /* NULL until it is */
    bool is_too_slow; /* it held back the replies to a batch for longer than the timeout */
};

static bool is_open(const fs_exchange *exchange)
{
    return exchange->reply == NULL && exchange->detail == NULL;
}

static void pass_over(fs_batch *batch, fs_exchange *exchange, const char *reason)
{
    exchange->outcome = FS_NOT_ASKED;
    exchange->detail = g_string_chunk_insert_const(batch->texts, reason);
}

static void take_turn(fs_subject *subject)
{
    fs_subject **holder = subject->spec.holder;
    if (holder != NULL && *holder != subject) {
        if (*holder != NULL) {
            fs_conversation_end(&(*holder)->conversation);
        }
        *holder = subject;
    }
}

/* Starts a process and reads what it says of itself. */
static bool greet(fs_subject *subject, fs_identity *identity, GError **error)
{
    fs_conversation *conversation = &subject->conversation;
    take_turn(subject);
    if (!fs_conversation_start(conversation, subject->spec.argv, subject->spec.variables, error)) {
        return false;
    }
    /* Its arguments may hold a secret, and both the name and an error go into reports. */
    g_autofree char *command = g_path_get_basename(subject->spec.argv[0]);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    fs_exchange hello;
    fs_conversation_say(conversation, FS_HELLO);
    if (fs_conversation_hear(conversation, subject->spec.start_timeout, texts, &hello)) {
        const bool is_valid = fs_identity_parse(hello.reply, command, identity, error);
        conversation->sends_blocks = identity->reads_blocks;
        return is_valid;
    }
    g_autofree char *shown = fs_printable(command, strlen(command), 300);
    return fs_fail(error, "no handshake from '%s': %s%s", shown, hello.detail,
                   hello.outcome != FS_TIMED_OUT
                       ? ""
                       : "\nAn adapter must flush its replies before it waits for input. If it "
                         "is only slow to start, raise --start-timeout.");
}

/* Returns whether a process is running, as it is unless the subject is spent or interrupted. */
static bool revive(fs_subject *subject)
{
    if (fs_interrupted() || subject->why_spent != NULL) {
        return false;
    }
    g_autoptr(GError) error = NULL;
    fs_identity ignored;
    if (subject->conversation.process != NULL || greet(subject, &ignored, &error)) {
        subject->conversation.has_begun = true;
        return true;
    }
    fs_conversation_end(&subject->conversation);
    if (!fs_interrupted()) {
        subject->why_spent = g_strconcat("the subject did not restart: ", error->message, NULL);
    }
    return false;
}

static int crashes_of(const fs_subject *subject, const void *kin)
{
    return g_hash_table_size(subject->crashes_of_kin) == 0
               ? 0
               : GPOINTER_TO_INT(g_hash_table_lookup(subject->crashes_of_kin, kin));
}

/* Returns whether the failure counts against the subject. */
static bool spend_restart(fs_subject *subject, const fs_exchange *exchange)
{
    const int cost = exchange->outcome == FS_TIMED_OUT ? RESTARTS_FOR_A_TIMEOUT : 1;
    if (exchange->may_die) {
        return false;
    }
    if (subject->spec.is_patient && subject->patience >= cost) {
        subject->patience -= cost;
        return false;
    }
    subject->restarts_left -= cost;
    return true;
}

/* Holds a crash or a timeout against its kin. */
static void blame(fs_subject *subject, const fs_exchange *exchange)
{
    if (exchange->kin != NULL) {
        g_hash_table_insert(subject->crashes_of_kin, (void *)exchange->kin,
                            GINT_TO_POINTER(crashes_of(subject, exchange->kin) + 1));
    }
    if (subject->restarts_left <= 0 && subject->why_spent == NULL) {
        subject->why_spent = g_strdup("the subject had crashed or hung too often to be restarted");
    }
}

/* For the request on which the process is known to have failed. */
static void charge(fs_subject *subject, const fs_exchange *exchange)
{
    if (exchange->outcome != FS_NOT_ASKED && spend_restart(subject, exchange)) {
        blame(subject, exchange);
    }
}

/* Whether the exchange is still to be asked. Closes it if its kin has been stopped. */
static bool is_due(fs_subject *subject, fs_batch *batch, fs_exchange *exchange)
{
    if (is_open(exchange) && crashes_of(subject, exchange->kin) >= CRASHES_OF_A_KIN) {
        pass_over(batch, exchange, "cases like it had already crashed or hung the subject");
    }
    return is_open(exchange);
}

static bool hear(fs_subject *subject, fs_batch *batch, fs_exchange *exchange)
{
    const bool answered =
        fs_conversation_hear(&subject->conversation, subject->spec.timeout, batch->texts, exchange);
    subject->patience += answered;
    fs_progress_add(batch->progress, 1);
    if (answered && ++subject->answers % ANSWERS_FOR_A_RESTART == 0 &&
        !subject->spec.never_restarts) {
        subject->restarts_left = MIN(subject->restarts_left + 1, MOST_RESTARTS);
    }
    return answered;
}

/* Asks what is due, each after the reply to the last. Returns whether the subject failed on any. */
static bool ask_in_lockstep(fs_subject *subject, fs_batch *batch)
{
    bool failed = false;
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        if (!is_due(subject, batch, exchange) || !revive(subject)) {
            continue;
        }
        fs_conversation_say(&subject->conversation, exchange->request);
        if (!hear(subject, batch, exchange)) {
            charge(subject, exchange);
            failed = true;
        }
    }
    return failed;
}

/* The process failed before it answered `suspect`, but it may have lost replies in its buffer and
 * failed on a later request. Asking the rest again in lockstep tells which. */
static void find_culprit(fs_subject *subject, fs_batch *batch, fs_exchange *suspect)
{
    fs_exchange failure = *suspect;
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        failure.may_die |= fs_batch_at(batch, i)->may_die;
    }
    const bool counts = spend_restart(subject, &failure);
    suspect->detail = NULL;
    if (ask_in_lockstep(subject, batch) || fs_interrupted()) {
        return;
    }
    const bool was_asked_again = suspect->reply != NULL;
    if (was_asked_again && failure.outcome == FS_TIMED_OUT) {
        subject->is_too_slow = true; /* No one request took too long, so none is at fault. */
        return;
    }
    g_autofree char *detail = g_strconcat(
        failure.detail,
        was_asked_again ? "\nThis did not happen again when the requests were sent one at a time"
                        : "\nThe subject then did not restart",
        ", so another request may be the cause.", NULL);
    *suspect = failure;
    suspect->detail = g_string_chunk_insert(batch->texts, detail);
    if (counts) {
        blame(subject, suspect);
    }
}

static void send_all(fs_subject *subject, fs_batch *batch)
{
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        if (is_due(subject, batch, exchange)) {
            fs_conversation_say(&subject->conversation, exchange->request);
        }
    }
    fs_conversation_flush(&subject->conversation);
}

/* Takes the replies to all that has been sent, or up to a failure. */
static void hear_all(fs_subject *subject, fs_batch *batch)
{
    fs_conversation *conversation = &subject->conversation;
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        if (!is_open(exchange) || hear(subject, batch, exchange)) {
            continue;
        }
        if (subject->identity.flushes_each || subject->spec.never_restarts ||
            conversation->asked == conversation->answered + 1 ||
            exchange->outcome == FS_NOT_ASKED) {
            charge(subject, exchange);
        } else {
            find_culprit(subject, batch, exchange);
        }
        return;
    }
}

static bool any_is_due(fs_subject *subject, fs_batch *batch)
{
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        if (is_due(subject, batch, fs_batch_at(batch, i))) {
            return true;
        }
    }
    return false;
}

static bool awaits_replies(const fs_conversation *conversation)
{
    return conversation->process != NULL && conversation->asked > conversation->answered;
}

static void ask_process(fs_subject *subject, fs_batch *batch)
{
    if (awaits_replies(&subject->conversation)) {
        hear_all(subject, batch);
    }
    if (subject->is_too_slow) {
        ask_in_lockstep(subject, batch);
    }
    while (any_is_due(subject, batch) && revive(subject)) {
        send_all(subject, batch);
        hear_all(subject, batch);
    }
}

static void ask_reference(fs_subject *subject, fs_batch *batch)
{
    for (size_t i = 0; i < batch->exchanges->len && !fs_interrupted(); i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        fs_request request;
        fs_arena_reset(subject->arena);
        g_string_truncate(subject->reply, 0);
        if (fs_request_parse(exchange->request, subject->arena, &request) == NULL) {
            fs_reference_answer(subject->reference, &request, subject->reply);
        } else {
            fs_put_word(subject->reply, "unsupported");
        }
        exchange->outcome = FS_ANSWERED;
        exchange->reply = g_string_chunk_insert_len(batch->texts, subject->reply->str,
                                                    (gssize)subject->reply->len);
    }
}

void fs_subject_begin(fs_subject *subject, fs_batch *batch)
{
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        exchange->reply = exchange->detail = NULL;
    }
    subject->conversation.long_reply_bytes = 0;
    if (subject->conversation.process != NULL && !subject->is_too_slow && revive(subject)) {
        send_all(subject, batch);
    }
}

void fs_subject_finish(fs_subject *subject, fs_batch *batch)
{
    if (subject->reference != NULL) {
        ask_reference(subject, batch);
    } else {
        ask_process(subject, batch);
    }
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        if (is_open(exchange)) {
            pass_over(batch, exchange, subject->why_spent ? subject->why_spent : "interrupted");
        }
    }
}

void fs_subject_ask(fs_subject *subject, fs_batch *batch)
{
    fs_subject_begin(subject, batch);
    fs_subject_finish(subject, batch);
}

static const fs_exchange *ask_one(fs_subject *subject, const char *request, bool may_die)
{
    fs_batch_clear(subject->single);
    fs_batch_add(subject->single, request, NULL);
    fs_batch_at(subject->single, 0)->may_die = may_die;
    fs_subject_ask(subject, subject->single);
    return fs_batch_at(subject->single, 0);
}

const fs_exchange *fs_subject_ask_one(fs_subject *subject, const char *request)
{
    return ask_one(subject, request, false);
}

const fs_exchange *fs_subject_try_one(fs_subject *subject, const char *request)
{
    return ask_one(subject, request, true);
}

fs_subject *fs_subject_open(const fs_subject_spec *spec, GError **error)
{
    g_autoptr(fs_subject) subject = g_new0(fs_subject, 1);
    subject->spec = *spec;
    subject->spec.argv = g_strdupv(spec->argv);
    subject->spec.variables = g_strdupv(spec->variables);
    subject->single = fs_batch_new();
    subject->arena = fs_arena_new();
    subject->reply = g_string_new(NULL);
    subject->crashes_of_kin = g_hash_table_new(NULL, NULL);
    subject->restarts_left = spec->never_restarts ? 0 : RESTARTS;
    subject->patience = PATIENCE;
    if (spec->argv == NULL) {
        subject->identity = fs_reference_identity(spec->profile);
        subject->reference = fs_reference_new(spec->profile, subject->identity.hash_bits);
    } else if (!greet(subject, &subject->identity, error) ||
               !fs_calibrate(&subject->conversation, &subject->identity,
                             MAX(spec->timeout, spec->start_timeout), error)) {
        return NULL;
    }
    return g_steal_pointer(&subject);
}

void fs_subject_close(fs_subject *subject)
{
    fs_conversation_end(&subject->conversation);
    if (subject->spec.holder != NULL && *subject->spec.holder == subject) {
        *subject->spec.holder = NULL;
    }
    g_clear_pointer(&subject->reference, fs_reference_free);
    g_strfreev(subject->spec.argv);
    g_strfreev(subject->spec.variables);
    fs_batch_free(subject->single);
    fs_arena_free(subject->arena);
    g_string_free(subject->reply, TRUE);
    g_hash_table_unref(subject->crashes_of_kin);
    g_free(subject->why_spent);
    g_free(subject);
}

bool fs_subject_dismiss(fs_subject *subject, GError **error)
{
    if (subject->why_spent == NULL) {
        subject->why_spent = g_strdup("the subject had been dismissed");
    }
    return fs_conversation_part(&subject->conversation,
                                MIN(subject->spec.timeout, MOST_SECONDS_TO_EXIT), error);
}

const fs_identity *fs_subject_identity(const fs_subject *subject)
{
    return &subject->identity;
}

bool fs_subject_is_spent(const fs_subject *subject)
{
    return subject->why_spent != NULL;
}
