/* A Python's C API as the subject: see docs/guides/c-api.md and adapters/c_api. */
#ifndef FS_SUBJECT_C_API_C_SUBJECT_H
#define FS_SUBJECT_C_API_C_SUBJECT_H

#include "protocol/python.h"
#include "subject/subject.h"

/* As fs_python_subject. The first process builds an extension, in a temporary directory that lasts
 * until this program exits. Only the main thread may call it. */
char **fs_c_api_subject(const char *command, GError **error);

/* Appends lines of C that make the request's call, the last of which is that call or reads its
 * result. False if the request is not of the C API, or the subject gives none. */
bool fs_put_c_reproducer(GString *script, fs_subject *subject, const fs_request *request,
                         fs_spelling spelling);

#endif
