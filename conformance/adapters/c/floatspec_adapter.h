/* Makes a floatspec adapter of a C or C++ library. Include this in one file, and there define
 * floatspec_subject with the functions that you have, which floatspec_library.h describes:
 *
 *     const floatspec_library floatspec_subject = {.name = "mine", .parse = parse};
 *
 * This header supplies main, unless FLOATSPEC_FUZZING is defined. Names that start with fsa_ or
 * FSA_ are its own. See docs/guides/adapt.md. */
#ifndef FLOATSPEC_ADAPTER_H
#define FLOATSPEC_ADAPTER_H

#include "floatspec_library.h"

#include "detail/number.h"
#include "detail/text.h"

/* Leaving members out is the point of floatspec_library, but C++ compilers warn of it. */
#if defined(__cplusplus) && defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

typedef struct fsa_route {
    const char *operation;
    const char *kinds; /* a letter for each operand, as in fsa_value; n is a float or an int */
    floatspec_status (*handler)(fsa_call *call);
} fsa_route;

/* clang-format off */
static const fsa_route fsa_routes[] = {
    {"float", "s", fsa_parse},      {"float", "i", fsa_from_int},   {"fromhex", "s", fsa_parse},
    {"repr", "f", fsa_write},       {"str", "f", fsa_write},        {"hex", "f", fsa_write},
    {"format", "fs", fsa_format},   {"percent", "sf", fsa_percent},
    {"lt", "nn", fsa_compare},      {"le", "nn", fsa_compare},      {"eq", "nn", fsa_compare},
    {"ne", "nn", fsa_compare},      {"gt", "nn", fsa_compare},      {"ge", "nn", fsa_compare},
    {"hash", "n", fsa_hash},        {"hash_equal", "nn", fsa_hash_equal},
    {"add", "nn", fsa_add},         {"sub", "nn", fsa_sub},         {"mul", "nn", fsa_mul},
    {"truediv", "nn", fsa_truediv}, {"floordiv", "nn", fsa_floordiv},
    {"mod", "nn", fsa_mod},         {"divmod", "nn", fsa_divmod},   {"pow", "nn", fsa_pow},
    {"int", "f", fsa_trunc},        {"trunc", "f", fsa_trunc},      {"floor", "f", fsa_floor},
    {"ceil", "f", fsa_ceil},        {"round", "f", fsa_round_even}, {"round", "fi", fsa_round},
    {"pack", "sf", fsa_pack},       {"unpack", "sy", fsa_unpack},
};
/* clang-format on */

/* Reads a space and a token for each of `kinds`, and wants nothing after them. */
static bool fsa_read_operands(const char *at, const char *kinds, fsa_call *call)
{
    for (size_t i = 0; kinds[i] != '\0'; i++) {
        fsa_value *const value = i == 0 ? &call->a : &call->b;
        if (!fsa_accept(&at, " ")) {
            return false;
        }
        const size_t length = strcspn(at, " ");
        if (!fsa_read_value(at, length, value)) {
            return false;
        }
        const bool number = value->kind == 'f' || value->kind == 'i';
        if (kinds[i] == 'n' ? !number : kinds[i] != value->kind) {
            return false;
        }
        at += length;
    }
    return *at == '\0';
}

/* What follows the operation's name; NULL if the request is for another operation. */
static const char *fsa_after(const char *request, const char *operation)
{
    const size_t length = strlen(operation);
    if (strncmp(request, operation, length) != 0) {
        return NULL;
    }
    return request[length] == ' ' || request[length] == '\0' ? request + length : NULL;
}

static floatspec_status fsa_dispatch(const floatspec_library *library, const char *request,
                                     floatspec_buffer *reply)
{
    for (size_t i = 0; i < sizeof fsa_routes / sizeof fsa_routes[0]; i++) {
        const fsa_route *const route = &fsa_routes[i];
        const char *const operands = fsa_after(request, route->operation);
        if (operands == NULL) {
            continue;
        }
        fsa_call call;
        memset(&call, 0, sizeof call);
        call.library = library;
        call.reply = reply;
        call.operation = route->operation;
        const bool fits = fsa_read_operands(operands, route->kinds, &call);
        const floatspec_status status = fits ? route->handler(&call) : FLOATSPEC_UNSUPPORTED;
        free(call.a.memory);
        free(call.b.memory);
        if (fits) {
            return status;
        }
    }
    return FLOATSPEC_UNSUPPORTED;
}

static floatspec_status fsa_hello(const floatspec_library *library, floatspec_buffer *reply)
{
    char field[32];
    fsa_put(reply, " s:protocol=1");
    if (library->name != NULL) {
        fsa_put(reply, " s:name=");
        fsa_put_verbatim(reply, library->name);
    }
    if (library->python_minor != 0) {
        snprintf(field, sizeof field, " s:python=3.%d", library->python_minor);
        fsa_put(reply, field);
    }
    if (library->hash_bits == FLOATSPEC_OWN_HASH) {
        fsa_put(reply, " s:hash=own");
    } else if (library->hash_bits != 0) {
        snprintf(field, sizeof field, " s:hash=%d", library->hash_bits);
        fsa_put(reply, field);
    }
    return FLOATSPEC_OK;
}

/* A float goes through a double, as an operand does. Nothing else depends on the platform. */
static floatspec_status fsa_echo(const char *operand, floatspec_buffer *reply)
{
    uint64_t bits;
    if (strncmp(operand, " f:", 3) == 0 && fsa_read_hex(operand + 3, strlen(operand + 3), &bits)) {
        fsa_put_float(reply, fsa_double_of(bits));
    } else {
        fsa_put(reply, operand);
    }
    return *operand == '\0' ? FLOATSPEC_UNSUPPORTED : FLOATSPEC_OK;
}

static const char *fsa_failure_reply(floatspec_status status)
{
    switch (status) {
    case FLOATSPEC_UNSUPPORTED:
        return "unsupported";
    case FLOATSPEC_VALUE_ERROR:
        return "raise ValueError";
    case FLOATSPEC_OVERFLOW_ERROR:
        return "raise OverflowError";
    case FLOATSPEC_ZERO_DIVISION_ERROR:
        return "raise ZeroDivisionError";
    default:
        return "raise SystemError s:not\\20;a\\20;floatspec_status";
    }
}

/* NOLINTBEGIN(misc-definitions-in-headers): one file of a program includes this header. */

void floatspec_answer(const floatspec_library *library, const char *request,
                      floatspec_buffer *reply)
{
    reply->length = 0;
    fsa_put(reply, "ok");
    const char *const echoed = fsa_after(request, "echo");
    floatspec_status status;
    if (echoed != NULL) {
        status = fsa_echo(echoed, reply);
    } else if (fsa_after(request, "hello") != NULL) {
        status = fsa_hello(library, reply);
    } else {
        status = fsa_dispatch(library, request, reply);
    }
    if (status != FLOATSPEC_OK) {
        reply->length = 0;
        fsa_put(reply, fsa_failure_reply(status));
    }
}

#ifndef FLOATSPEC_FUZZING

/* fsa_receive waits for some input, but not for `size` bytes of it. It returns 0 at the end, and
 * -1 after an error. */
#if defined(__unix__) || defined(__APPLE__)
#include <errno.h>
#include <unistd.h>

static long fsa_receive(char *bytes, size_t size)
{
    ssize_t count;
    do {
        count = read(STDIN_FILENO, bytes, size);
    } while (count < 0 && errno == EINTR);
    return (long)count;
}
#else
/* Standard C cannot tell whether more is waiting, so this takes a line at a time. */
static long fsa_receive(char *bytes, size_t size)
{
    if (fgets(bytes, (int)size, stdin) == NULL) {
        return ferror(stdin) ? -1 : 0;
    }
    return (long)strlen(bytes);
}
#endif

/* Answers "ID REQUEST" with "ID REPLY". */
static void fsa_serve_line(const char *line, floatspec_buffer *reply)
{
    const size_t id_length = strcspn(line, " ");
    floatspec_answer(&floatspec_subject, line + id_length + (line[id_length] == ' '), reply);
    fwrite(line, 1, id_length, stdout);
    putchar(' ');
    puts(reply->bytes);
}

/* Serves each whole line and keeps the rest. The first `searched` bytes hold no newline. */
static void fsa_serve_lines(floatspec_buffer *input, size_t searched, floatspec_buffer *reply)
{
    size_t start = 0;
    for (size_t i = searched; i < input->length; i++) {
        if (input->bytes[i] == '\n') {
            input->bytes[i > start && input->bytes[i - 1] == '\r' ? i - 1 : i] = '\0';
            fsa_serve_line(input->bytes + start, reply);
            start = i + 1;
        }
    }
    input->length -= start;
    memmove(input->bytes, input->bytes + start, input->length);
}

int main(void)
{
    enum { CHUNK = 16384 };
    floatspec_buffer input = {NULL, 0, 0};
    floatspec_buffer reply = {NULL, 0, 0};
    long count;
    do {
        const size_t kept = input.length;
        fsa_reserve(&input, CHUNK);
        count = fsa_receive(input.bytes + kept, CHUNK);
        if (count > 0) {
            input.length += (size_t)count;
        } else if (count == 0 && kept > 0) {
            fsa_put(&input, "\n");
        }
        fsa_serve_lines(&input, kept, &reply);
        /* The next read may block, and the runner may be waiting for these replies. */
        if (fflush(stdout) != 0 || ferror(stdout)) {
            count = -1;
        }
    } while (count > 0);
    if (count < 0) {
        perror("floatspec adapter");
    }
    free(input.bytes);
    free(reply.bytes);
    return count < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

#endif

/* NOLINTEND(misc-definitions-in-headers) */

#endif
