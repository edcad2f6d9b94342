/* The other texts that the documentation allows for repr, format and %. */
#ifndef FS_EXPECT_RULES_TEXT_LEEWAY_H
#define FS_EXPECT_RULES_TEXT_LEEWAY_H

#include "expect/rules/view.h"

void fs_add_text_leeway(const fs_view *v);

#endif
