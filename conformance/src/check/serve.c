#include "check/serve.h"

#include <errno.h>
#include <stdio.h>

#include "base/files.h"
#include "protocol/route_source.h"

typedef struct server {
    fs_reference *reference;
    const fs_pitfall *pitfall; /* or NULL */
    fs_arena *arena;
    GString *reply;
    fs_board *board; /* if it answers in place of the reference */
} server;

static bool is_request(const char *request, const char *name)
{
    return g_str_has_prefix(request, name) &&
           (request[strlen(name)] == ' ' || request[strlen(name)] == '\0');
}

static void put_hello(const server *self)
{
    fs_identity identity = fs_reference_identity(fs_reference_profile(self->reference));
    identity.hash_bits = fs_reference_hash_bits(self->reference);
    if (self->pitfall != NULL) {
        g_snprintf(identity.name, sizeof identity.name, "pitfall %s",
                   fs_pitfall_cause(self->pitfall)->name);
    }
    fs_put_identity(self->reply, &identity);
}

/* Returns what is wrong with the request, or NULL. */
static const char *answer(const server *self, const char *text)
{
    fs_request request;
    fs_arena_reset(self->arena);
    const char *problem = fs_request_parse(text, self->arena, &request);
    if (problem == NULL && self->pitfall != NULL) {
        fs_pitfall_answer(self->pitfall, self->reference, &request, self->reply);
    } else if (problem == NULL) {
        fs_reference_answer(self->reference, &request, self->reply);
    } else if (is_request(text, "hello")) {
        put_hello(self);
    } else if (g_str_has_prefix(text, "echo ") &&
               fs_value_parse(text + 5, strlen(text + 5), self->arena, request.operands) == NULL) {
        fs_put_word(self->reply, "ok");
        fs_put_value(self->reply, request.operands);
    } else {
        fs_put_word(self->reply, "unsupported");
        return is_request(text, "evaluate") ? NULL : problem;
    }
    return NULL;
}

static bool serve_line(const server *self, char *line, GError **error)
{
    fs_tidy_tokens(g_strchomp(line));
    if (*line == '\0') {
        return true;
    }
    const size_t id_length = strcspn(line, " ");
    char *request = line + id_length + (line[id_length] == ' ');
    fs_strip_source(request);
    g_string_truncate(self->reply, 0);
    if (self->board != NULL && !fs_board_answer(self->board, request, self->reply, error)) {
        return false;
    }
    const char *problem = self->board == NULL ? answer(self, request) : NULL;
    if (problem != NULL) {
        g_autofree char *id = fs_printable(line, id_length, 40);
        fprintf(stderr, "floatspec: request %s: %s\n", id, problem);
    }
    printf("%.*s %s\n", (int)id_length, line, self->reply->str);
    if (self->board != NULL) {
        fflush(stdout); /* The next reply may take long, or never come. */
    }
    return true;
}

/* Whatever one read brings is answered before the next, so a reply is never held back. */
static bool serve(const server *self, GError **error)
{
    g_auto(fs_lines) lines = fs_lines_new(false);
    for (gssize count = 1; count != 0;) {
        count = fs_lines_read(&lines, stdin);
        if (count < 0) {
            return fs_fail(error, "cannot read standard input: %s", g_strerror(errno));
        }
        char *line = NULL;
        size_t length = 0;
        while (fs_lines_take(&lines, &line, &length)) {
            if (!serve_line(self, line, error)) {
                return false;
            }
        }
        if (count == 0 && !serve_line(self, line, error)) {
            return false;
        }
        if (fflush(stdout) != 0) {
            return fs_fail(error, "cannot write to standard output: %s", g_strerror(errno));
        }
        if (length > FS_MAX_LINE) {
            return fs_fail(error, "a request is longer than the limit of %d MB", FS_MAX_LINE >> 20);
        }
    }
    return true;
}

bool fs_serve(const pf_profile *profile, int hash_bits, const fs_pitfall *pitfall, GError **error)
{
    g_autoptr(fs_reference) reference = fs_reference_new(profile, hash_bits);
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) reply = g_string_new(NULL);
    return serve(&(server){reference, pitfall, arena, reply, NULL}, error);
}

bool fs_serve_board(const fs_board_options *options, double seconds, GError **error)
{
    g_autoptr(fs_board) board = fs_board_open(options, seconds, error);
    g_autoptr(GString) reply = g_string_new(NULL);
    return board != NULL && serve(&(server){.reply = reply, .board = board}, error);
}
