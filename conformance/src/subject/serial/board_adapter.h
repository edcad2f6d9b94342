/* The source of adapters/python/board.py, as a board is given it. */
#ifndef FS_SUBJECT_SERIAL_BOARD_ADAPTER_H
#define FS_SUBJECT_SERIAL_BOARD_ADAPTER_H

#include "base/error.h"

typedef struct fs_board_adapter {
    /* Strings of whole statements without comments, each small enough to compile in a small heap.
     * The functions that board.py imports from adapter.py stand in place of that import. */
    GPtrArray *pieces;
    GHashTable *functions; /* of adapter.py, from each name to its source */
} fs_board_adapter;

bool fs_board_adapter_read(fs_board_adapter *adapter, GError **error);
void fs_board_adapter_clear(fs_board_adapter *adapter);

/* Whether the expression calls a function of adapter.py, which a board does not have. */
bool fs_needs_whole_adapter(const fs_board_adapter *adapter, const char *expression);

#endif
