#include "protocol/features.h"

/* The kinds after these need announcing. */
static const char first_kinds[] = "fibnsyamco";

enum { KIND_COUNT = sizeof FS_KIND_LETTERS - 1 };

static void note_any(fs_features *features)
{
    features->any = features->kinds != 0 || features->routes != 0 ||
                    memchr(features->operations, true, fs_operation_count) != NULL;
}

fs_features fs_every_feature(void)
{
    fs_features features = {.kinds = (1U << KIND_COUNT) - (1U << strlen(first_kinds))};
    for (size_t i = 0; i < fs_route_count; i++) {
        features.routes |= (uint64_t)(!fs_routes[i].is_c_api && !fs_routes[i].is_javascript) << i;
    }
    for (size_t i = 0; i < fs_operation_count; i++) {
        features.operations[i] = (fs_operations[i].flags & FS_ANNOUNCED) != 0;
    }
    note_any(&features);
    return features;
}

void fs_features_remove(fs_features *features, const char *names)
{
    g_auto(GStrv) split = g_strsplit(names, ",", -1);
    for (char **name = split; *name != NULL; name++) {
        const fs_operation *operation = fs_operation_find(*name, strlen(*name));
        if (operation != NULL) {
            features->operations[operation - fs_operations] = false;
        }
        if (**name == '@' && fs_route_of(*name) != NULL) {
            features->routes &= ~(UINT64_C(1) << (fs_route_of(*name) - fs_routes));
        }
        for (size_t bit = 0; bit < KIND_COUNT; bit++) {
            if ((*name)[0] == FS_KIND_LETTERS[bit] && strcmp(*name + 1, ":") == 0) {
                features->kinds &= ~(1U << bit);
            }
        }
    }
    note_any(features);
}

void fs_put_features(GString *names, const fs_features *features)
{
    const size_t start = names->len;
    for (size_t i = 0; i < fs_operation_count; i++) {
        if (features->operations[i]) {
            g_string_append_printf(names, "%s%s", names->len > start ? "," : "",
                                   fs_operations[i].name);
        }
    }
    for (size_t bit = 0; bit < KIND_COUNT; bit++) {
        if (features->kinds >> bit & 1) {
            g_string_append_printf(names, "%s%c:", names->len > start ? "," : "",
                                   FS_KIND_LETTERS[bit]);
        }
    }
    for (size_t i = 0; i < fs_route_count; i++) {
        if (features->routes >> i & 1) {
            g_string_append_printf(names, "%s@%s", names->len > start ? "," : "",
                                   fs_routes[i].name);
        }
    }
}

bool fs_features_used(const fs_features *features, const fs_operation *operation,
                      const char *request)
{
    if (!features->any) {
        return false;
    }
    const fs_route *route = fs_route_of(request);
    bool used = features->operations[operation - fs_operations] ||
                (route != NULL && (features->routes >> (route - fs_routes) & 1));
    for (const char *space = request; !used && (space = strchr(space + 1, ' ')) != NULL;) {
        used = features->kinds >> (strcspn(FS_KIND_LETTERS, (char[]){space[1], 0})) & 1;
    }
    return used;
}
