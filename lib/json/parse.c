/* Parsing JSON that a person typed, with failures that name the cause and the line.
 *
 * cJSON says only where it stopped, and passes over some faults in silence, so the text is
 * first proofread for the slips that people make. And it would round numbers, and read them by the
 * locale, so they are handed to it in quotes. */
#include "json/parse.h"

#include "core/memory.h"
#include "core/status.h"
#include "core/system/threads.h"

#include <bpt/json.h>
#include <stdbool.h>
#include <string.h>

enum { EXCERPT_BYTES = 24, UTF8_TAIL_MASK = 0xC0, UTF8_TAIL = 0x80, ESCAPE_DIGITS = 4 };
/* cJSON recurses, and a report nests three deep. */
enum { MOST_NESTING = 16 };
/* A number of one digit takes four bytes with its mark and its quotes. */
enum { QUOTED_GROWTH = 4 };

static const char SPACES[] = " \t\r\n";
static const char UTF8_BOM[] = "\xEF\xBB\xBF";
static const char NO_BREAK_SPACE[] = "\xC2\xA0";

/* What cannot stand between values, and what to say of it. */
static const struct {
    const char *start, *cause;
} SLIPS[] = {
    {"//", "JSON has no comments"},
    {"/*", "JSON has no comments"},
    {"#", "JSON has no comments"},
    {"'", "JSON needs double quotes, not single quotes"},
    {"\xE2\x80\x9C", "JSON needs straight double quotes, not curly quotes"},
    {"\xE2\x80\x9D", "JSON needs straight double quotes, not curly quotes"},
    {"\xE2\x80\x9E", "JSON needs straight double quotes, not curly quotes"},
    {"=", "JSON needs ':' after a key, not '='"},
    {"```", "a Markdown fence is no part of the JSON"},
    {"NaN", "a number must be finite"},
    {"Infinity", "a number must be finite"},
};

/* Every parse writes one of cJSON's globals. */
static mutex parser_lock = MUTEX_INITIALIZER;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* Quotes the text on both sides of `at`, which shows the key even in a config of one line. */
static bpt_status fail_at(const char *text, const char *at, const char *cause)
{
    unsigned line = 1;
    const char *from = text;
    for (const char *c = text; c < at; c++) {
        if (!ends_line(c)) continue;
        line++;
        from = c + 1;
    }
    const char *to = at + strcspn(at, "\r\n");
    if (at - from > EXCERPT_BYTES) from = at - EXCERPT_BYTES;
    if (to - at > EXCERPT_BYTES) to = at + EXCERPT_BYTES;
    while (from < to && ((*from & UTF8_TAIL_MASK) == UTF8_TAIL || strchr(SPACES, *from))) from++;
    while (to > from && (*to & UTF8_TAIL_MASK) == UTF8_TAIL) to--;
    return FAIL(BPT_ERROR_ARGUMENT, "line %u: %s, near: %.*s", line, cause, (int)(to - from), from);
}

/* Moves `*at` from a string's opening quote to its closing one. */
static bpt_status pass_string(const char *text, char **at)
{
    char *c = *at + 1;
    for (; *c != '"'; c++) {
        if (!*c || *c == '\n' || *c == '\r') return fail_at(text, *at, "a quote is never closed");
        if (starts_with(c, "\\u0000")) return fail_at(text, c, "a string holds a null character");
        if (starts_with(c, "\\u") && strspn(c + 2, "0123456789abcdefABCDEF") < ESCAPE_DIGITS)
            return fail_at(text, c, "\\u needs four hexadecimal digits");
        if (*c == '\\' && c[1]) c++;
    }
    *at = c;
    return BPT_OK;
}

static bpt_status check_comma(const char *text, const char *at, bool in_list)
{
    const char next = at[1 + strspn(at + 1, SPACES)];
    if (next == '}' || next == ']') return fail_at(text, at, "JSON allows no trailing comma");
    if (!in_list && at > text && is_digit(at[-1]) && is_digit(at[1]))
        return fail_at(text, at, "a number holds a comma; write it like 25000 or 0.5");
    return BPT_OK;
}

/* Refuses the usual slips. Outside strings it also folds letter case, so that True is true, and
 * blanks the no-break spaces that come with text copied from a page. */
static bpt_status proofread(char *text)
{
    int lists = 0, depth = 0;
    for (char *at = text; *at; at++) {
        for (size_t i = 0; i < sizeof SLIPS / sizeof *SLIPS; i++)
            if (starts_with(at, SLIPS[i].start)) return fail_at(text, at, SLIPS[i].cause);
        if (starts_with(at, NO_BREAK_SPACE)) memset(at, ' ', strlen(NO_BREAK_SPACE));
        if (*at >= 'A' && *at <= 'Z') *at = (char)(*at - 'A' + 'a');
        lists += (*at == '[') - (*at == ']');
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (depth > MOST_NESTING) return fail_at(text, at, "it nests far deeper than a config");
        if (*at == ',') TRY(check_comma(text, at, lists > 0));
        if (*at == '"') TRY(pass_string(text, &at));
    }
    return BPT_OK;
}

/* Copies proofread text with its numbers in quotes, until `most` bytes are written. Returns how far
 * it has read. */
static const char *quote_numbers(const char *text, char *quoted, size_t most)
{
    bool in_string = false;
    size_t length = 0;
    while (*text && length < most) {
        const bool number = !in_string && (is_digit(*text) || *text == '-');
        size_t count = in_string && *text == '\\' ? 2 : 1;
        if (number) count = strspn(text, "0123456789+-.e");
        if (*text == '"') in_string = !in_string;
        if (number) quoted[length++] = '"';
        if (number) quoted[length++] = JSON_NUMBER_MARK;
        memcpy(quoted + length, text, count);
        length += count;
        text += count;
        if (number) quoted[length++] = '"';
    }
    quoted[length] = '\0';
    return text;
}

static bpt_status parse_proofread(const char *text, char *quoted, cJSON **tree)
{
    if (!text[strspn(text, SPACES)])
        return FAIL(BPT_ERROR_ARGUMENT, "the config is empty; {} stands for every default");

    quote_numbers(text, quoted, SIZE_MAX);
    const char *end = quoted;
    mutex_lock(&parser_lock);
    *tree = cJSON_ParseWithOpts(quoted, &end, false);
    mutex_unlock(&parser_lock);

    end = quote_numbers(text, quoted, (size_t)(end - quoted));
    end += strspn(end, SPACES);
    if (*tree && !*end) return BPT_OK;
    if (*tree) {
        cJSON_Delete(*tree);
        *tree = NULL;
        return fail_at(text, end, "more text follows the end of the config");
    }
    if (!*end) return FAIL(BPT_ERROR_ARGUMENT, "the JSON ends too soon; is a closing '}' missing?");
    return fail_at(text, end, "not valid JSON; is a comma, a colon or a double quote missing");
}

static bpt_status check_encoding(const char *text, size_t length)
{
    /* With or without a byte order mark, one of the first four bytes of such a file is zero. */
    const char *null = memchr(text, 0, length);
    if (null && null - text < 4)
        return FAIL(BPT_ERROR_ARGUMENT, "the config looks like UTF-16 or UTF-32; save it as UTF-8");
    if (null) return FAIL(BPT_ERROR_ARGUMENT, "the config is not text: it holds a null byte");
    return BPT_OK;
}

bpt_status json_parse(const char *text, size_t length, cJSON **tree)
{
    if (length > BPT_MAX_JSON_BYTES)
        return FAIL(BPT_ERROR_LIMIT, "the config is past the limit of %d bytes",
                    BPT_MAX_JSON_BYTES);
    TRY(check_encoding(text, length));

    bpt_host host;
    void *block = NULL;
    TRY(host_resolve(NULL, &host));
    TRY(memory_allocate(&host, (1 + QUOTED_GROWTH) * (length + 1), "the config's text", &block));
    char *copy = memcpy(block, text, length);
    if (starts_with(copy, UTF8_BOM)) copy += strlen(UTF8_BOM);

    bpt_status status = proofread(copy);
    if (status == BPT_OK) status = parse_proofread(copy, (char *)block + length + 1, tree);
    memory_release(&host, block);
    return status;
}
