/* The options that several subcommands share. */
#ifndef FS_CLI_OPTIONS_H
#define FS_CLI_OPTIONS_H

#include "base/error.h"
#include "check/settings.h"
#include "subject/serial/board.h"

typedef enum fs_option_set {
    FS_OPTIONS_SUBJECT = 1 << 0,   /* --python --node --compiler -- and what goes with them */
    FS_OPTIONS_PROFILE = 1 << 1,   /* --profile */
    FS_OPTIONS_SELECTION = 1 << 2, /* --strict --only --skip --route --edition --shard */
    FS_OPTIONS_VECTORS = 1 << 3,   /* --vectors --quick */
    FS_OPTIONS_CHECK = 1 << 4,     /* --require-all --baseline --update-baseline --jobs */
    FS_OPTIONS_OUTPUT = 1 << 5,    /* --output */
    FS_OPTIONS_REPORT = 1 << 6,    /* --format, one of the report formats */
    FS_OPTIONS_BOARD = 1 << 7,     /* --serial --baud --reset-command, without the other subjects */
    FS_OPTIONS_C_API = 1 << 8      /* --c-api, without a subject */
} fs_option_set;

/* What a subcommand takes, and its --help. */
typedef struct fs_usage {
    const char *parameters; /* such as "EXPR [SUBJECT]" */
    const char *summary;
    const char *examples;    /* lines that start with two spaces */
    unsigned shared;         /* a set of fs_option_set */
    const GOptionEntry *own; /* or NULL */
    unsigned min_operands;
    unsigned max_operands;
    bool operands_are_files;
    bool may_write_a_directory;
} fs_usage;

typedef struct fs_options {
    char **arguments; /* as typed; borrowed */
    char **operands;  /* what is not an option; never NULL */
    fs_settings settings;
    fs_board_options board;
    fs_subject *holder_of_board;
} fs_options;

/* Fills a zeroed `options`. Exits after --help. */
bool fs_options_parse(fs_options *options, const fs_usage *usage, char **arguments, GError **error);
void fs_options_clear(fs_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fs_options, fs_options_clear)

/* Refuses an --output that is one of `paths`, which may be NULL. Parsing has done so for the shared
 * options and the operands. */
bool fs_options_check_inputs(const fs_options *options, char *const *paths, GError **error);

#endif
