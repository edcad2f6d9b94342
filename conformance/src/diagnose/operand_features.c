#include "diagnose/operand_features.h"

#include "expect/same_math.h"

enum {
    /* A spec's type comes first. */
    TYPE_F,
    TYPE_E,
    TYPE_G,
    TYPE_PERCENT,
    TYPE_N,
    TYPE_INT,
    TYPE_REPR,
    ALIGN,
    ZEROS,
    SIGN,
    Z,
    ALTERNATE,
    GROUPING,
    UNDERSCORE,
    SPACE,
    STRAY,
    DIGIT,
    UNICODE,
    NOT_FINITE,
    INT,
    BOOL,
    NONE,
    STR,
    BUFFER,
    COMPLEX,
    OBJECT,
    LIST,
    SECOND,
    THIRD,
    FEATURE_COUNT
};

/* Its name in a key, and the words for it in a title, unless the names of operands show it. */
static const char *const names[FEATURE_COUNT][2] = {{"f", "the format type f"},
                                                    {"e", "the format type e"},
                                                    {"g", "the format type g"},
                                                    {"percent", "the format type %"},
                                                    {"n", "the format type n"},
                                                    {"d", "the format type d"},
                                                    {"r", "the format type r, s or a"},
                                                    {"align", "an alignment"},
                                                    {"zeros", "zero padding"},
                                                    {"sign", "a sign option"},
                                                    {"z", "the option z"},
                                                    {"alternate", "the option #"},
                                                    {"grouping", "digit grouping"},
                                                    {"underscore", "an underscore"},
                                                    {"space", "white space"},
                                                    {"stray", "an unusual character"},
                                                    {"digit", "a non-ASCII digit"},
                                                    {"unicode", "non-ASCII text"},
                                                    {"not-finite", "an infinity or a NaN"},
                                                    {"int"},
                                                    {"bool", "a bool"},
                                                    {"none"},
                                                    {"str"},
                                                    {"buffer"},
                                                    {"complex", "a complex number"},
                                                    {"object", "a user-defined class"},
                                                    {"list"},
                                                    {"second"},
                                                    {"third"}};

/* The id of a finding has one letter for each, and three more of its own. */
G_STATIC_ASSERT(FEATURE_COUNT <= 29);

#define BIT(feature) ((fs_operand_features)1 << (feature))

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

/* A code point that is newer than GLib's tables is taken for a digit. */
static fs_operand_features of_unicode(const char *character, size_t room)
{
    const gunichar c = g_utf8_get_char_validated(character, (gssize)room);
    if ((*character & 0xc0) == 0x80) {
        return 0;
    }
    const bool is_digit =
        g_unichar_isdigit(c) || (g_unichar_validate(c) && !g_unichar_isdefined(c));
    return BIT(UNICODE) | (is_digit                            ? BIT(DIGIT)
                           : g_unichar_isspace(c) || c == 0x85 ? BIT(SPACE)
                                                               : BIT(STRAY));
}

static fs_operand_features of_numeral(fs_text text, const char *ordinary)
{
    fs_operand_features found = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.bytes[i];
        found |= g_ascii_isdigit(c) || is_one_of(g_ascii_tolower(c), ordinary) ? 0
                 : (unsigned char)c > 0x7f ? of_unicode(text.bytes + i, text.length - i)
                 : c == '_'                ? BIT(UNDERSCORE)
                 : g_ascii_isgraph(c)      ? BIT(STRAY)
                                           : BIT(SPACE);
    }
    return found;
}

static fs_operand_features of_spec_character(char c, bool is_template)
{
    static const char *const sets[] = {"fF",   "eE", "gG",  "%", "n", "diu", "rsa",
                                       "<>=^", "",   "+- ", "z", "#", ",_"};
    if (g_ascii_isdigit(c) || c == '.') {
        return 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        if (is_one_of(c, sets[i])) {
            return is_template && c == '%' ? 0 : BIT(i);
        }
    }
    return (unsigned char)c > 0x7f ? BIT(UNICODE) : BIT(STRAY);
}

static fs_operand_features of_spec(fs_text text, bool is_template)
{
    fs_operand_features found = 0;
    for (size_t i = 0; i < text.length; i++) {
        const bool leads = i == 0 || !is_one_of(text.bytes[i - 1], "0123456789.");
        found |= text.bytes[i] == '0' && leads ? BIT(ZEROS)
                                               : of_spec_character(text.bytes[i], is_template);
    }
    return found;
}

static fs_operand_features of_text(const fs_operation *operation, fs_text text)
{
    static const char *const ordinary[] = {
        [FS_NUMERAL] = "+-.e", [FS_HEX_NUMERAL] = "+-.abcdefxp", [FS_JSON_TEXT] = "+-.e[],"};
    return fs_takes_a_spec(operation)          ? of_spec(text, operation->text == FS_TEMPLATE)
           : operation->text == FS_OPAQUE_TEXT ? 0
                                               : of_numeral(text, ordinary[operation->text]);
}

static fs_operand_features of_value(const fs_operation *operation, const fs_value *value)
{
    fs_operand_features found = 0;
    switch (value->kind) {
    case FS_FLOAT:
        return isfinite(value->real) ? 0 : BIT(NOT_FINITE);
    case FS_INT:
        return BIT(INT);
    case FS_BOOL:
        return BIT(INT) | BIT(BOOL);
    case FS_NONE:
        return BIT(NONE);
    case FS_STR:
        return BIT(STR) | of_text(operation, value->text);
    case FS_COMPLEX:
        return BIT(COMPLEX);
    case FS_OBJECT:
        return BIT(OBJECT) | of_value(operation, &value->object->base);
    case FS_LIST:
        for (size_t i = 0; i < value->list.count; i++) {
            found |= of_value(operation, &value->list.items[i]);
        }
        return found | BIT(LIST);
    default:
        return BIT(STR) | BIT(BUFFER) | of_text(operation, value->text);
    }
}

fs_operand_features fs_operand_features_of(const fs_request *request)
{
    const fs_operation *operation = request->operation;
    fs_operand_features found = 0;
    for (size_t i = 0; i < request->count; i++) {
        const fs_operand_features more = of_value(operation, &request->operands[i]);
        const bool is_optional = i > 0 && operation->expressions[i] != NULL;
        found |= (operation->kinds[i] == FS_STR ? more & ~BIT(STR) : more) |
                 (is_optional ? BIT(SECOND + i - 1) : 0);
    }
    return found;
}

void fs_put_operand_features(GString *id, fs_operand_features features, bool should_raise)
{
    /* A wrong option or error needs some type to show in, and an object's class is its feature. */
    const fs_operand_features types = BIT(ALIGN) - 1;
    const fs_operand_features options = BIT(NOT_FINITE + 1) - 1 - types;
    features &= (features & options) || should_raise ? ~types : ~0U;
    features &= features & BIT(OBJECT) ? BIT(OBJECT) | BIT(SECOND) | BIT(THIRD) : ~0U;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        if (features & BIT(i)) {
            g_string_append_printf(id, "+%s", names[i][0]);
        }
    }
}

bool fs_operand_features_include(fs_operand_features whole, fs_operand_features part)
{
    const fs_operand_features types = BIT(ALIGN) - 1;
    const fs_operand_features features = (BIT(SPACE + 1) - 1 - types) | BIT(UNICODE);
    return (part & features) != 0 && (part & ~types & ~whole) == 0 && (whole & ~types & ~part) != 0;
}

fs_operand_features fs_operand_feature_named(const char *name)
{
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        if (strcmp(names[i][0], name) == 0) {
            return BIT(i);
        }
    }
    return 0;
}

void fs_say_operand_features(GString *out, fs_operand_features features)
{
    const char *joint = ", given ";
    features &= features & BIT(DIGIT) ? ~BIT(UNICODE) : features & BIT(UNICODE) ? ~BIT(STRAY) : ~0U;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        if ((features & BIT(i)) && names[i][1] != NULL) {
            g_string_append_printf(out, "%s%s", joint, names[i][1]);
            joint = " and ";
        }
    }
}

double fs_operand_magnitude(const fs_operation *operation, const fs_value *operand)
{
    if (operand->kind == FS_OBJECT) {
        return fs_operand_magnitude(operation, &operand->object->base);
    }
    if (operand->kind & (FS_INT | FS_BOOL)) {
        const pf_int n = operand->integer;
        return n.count == 0 ? -HUGE_VAL
                            : log2((double)n.limbs[n.count - 1]) + 64 * (double)(n.count - 1);
    }
    if (operand->kind == FS_STR && operation->text <= FS_JSON_TEXT) {
        const char *digits = operand->text.bytes + strspn(operand->text.bytes, " +-");
        const bool needs_prefix = operation->text == FS_HEX_NUMERAL && !strpbrk(digits, "xX");
        g_autofree char *numeral = g_strconcat(needs_prefix ? "0x" : "", digits, NULL);
        int exponent = 0;
        const double fraction = (double)frexpl(fabsl(strtold(numeral, NULL)), &exponent);
        return log2(fraction) + (isfinite(fraction) ? exponent : 0);
    }
    return operand->kind == FS_FLOAT ? log2(fabs(operand->real)) : (double)NAN;
}

static bool is_everyday(const fs_operation *operation, const fs_value *operand)
{
    enum { BITS = 100, LONGEST_TEXT = 30 };
    const double magnitude = fs_operand_magnitude(operation, operand);
    bool is = (fabs(magnitude) <= BITS || magnitude == -HUGE_VAL || isnan(magnitude)) &&
              (operand->text.length <= LONGEST_TEXT || (operation->flags & FS_PROGRAM));
    for (size_t i = 0; i < operand->list.count; i++) {
        is &= is_everyday(operation, &operand->list.items[i]);
    }
    return is;
}

bool fs_has_everyday_operands(const fs_request *request)
{
    const fs_operand_features unusual =
        BIT(STRAY) | BIT(UNICODE) | BIT(NOT_FINITE) | BIT(NONE) | BIT(COMPLEX) | BIT(OBJECT);
    bool has = (fs_operand_features_of(request) & unusual) == 0;
    for (size_t i = 0; i < request->count; i++) {
        has &= is_everyday(request->operation, &request->operands[i]);
    }
    return has;
}
