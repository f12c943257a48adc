/* Names and words as people type them. */
#include "config/typed_text.h"

#include <string.h>

/* Longer than any name. */
enum { LONGEST_COMPARED = 32 };

static const char *const BLANKS[] = {" ", "\t", "\r", "\n", "\xc2\xa0", "\xef\xbb\xbf"};

static word without_a_blank(word typed)
{
    for (size_t i = 0; i < sizeof BLANKS / sizeof *BLANKS; i++) {
        const size_t length = strlen(BLANKS[i]);
        if (length > typed.length) continue;
        const size_t rest = typed.length - length;
        if (memcmp(typed.text, BLANKS[i], length) == 0) return (word){typed.text + length, rest};
        if (memcmp(typed.text + rest, BLANKS[i], length) == 0) return (word){typed.text, rest};
    }
    return typed;
}

word word_of(const char *text)
{
    word typed = {text, strlen(text)};
    for (;;) {
        const word shorter = without_a_blank(typed);
        if (shorter.length == typed.length) return typed;
        typed = shorter;
    }
}

static int folded(char letter)
{
    if (letter == '-' || letter == ' ') return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool begins_with(word typed, word start)
{
    if (typed.length < start.length) return false;
    for (size_t i = 0; i < start.length; i++)
        if (folded(typed.text[i]) != folded(start.text[i])) return false;
    return true;
}

static bool holds(word whole, word part)
{
    for (size_t at = 0; at + part.length <= whole.length; at++)
        if (begins_with((word){whole.text + at, whole.length - at}, part)) return true;
    return false;
}

bool word_is(word typed, const char *name)
{
    return word_among(typed, name) == 0;
}

int word_among(word typed, const char *list)
{
    for (int position = 0;; position++) {
        const word choice = {list, strcspn(list, "|")};
        if (typed.length == choice.length && begins_with(typed, choice)) return position;
        if (list[choice.length] == '\0') return -1;
        list += choice.length + 1;
    }
}

static size_t smaller(size_t a, size_t b)
{
    return b < a ? b : a;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edits_between(word a, word b)
{
    size_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a.length; i++) edits[i][0] = i;
    for (size_t j = 0; j <= b.length; j++) edits[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        for (size_t j = 1; j <= b.length; j++) {
            const int ours = folded(a.text[i - 1]);
            const int theirs = folded(b.text[j - 1]);
            size_t fewest = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
            fewest = smaller(fewest, edits[i - 1][j - 1] + (ours != theirs));
            if (i > 1 && j > 1 && ours == folded(b.text[j - 2]) && theirs == folded(a.text[i - 2]))
                fewest = smaller(fewest, edits[i - 2][j - 2] + 1);
            edits[i][j] = fewest;
        }
    }
    return edits[a.length][b.length];
}

/* Someone who types "budget" means "star_budget", though other names are fewer edits away. So a
 * part of a name ranks after a slip of one letter, and before any worse spelling. */
size_t word_distance(word typed, const char *name)
{
    const word a = {typed.text, smaller(typed.length, LONGEST_COMPARED)};
    const word b = {name, smaller(strlen(name), LONGEST_COMPARED)};
    const size_t edits = edits_between(a, b);
    const bool partial = a.length >= 4 && holds(b, a);
    return edits <= 1 || partial ? edits : edits + LONGEST_COMPARED;
}

static bool continues_a_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

excerpt word_excerpt(word typed)
{
    static const char CUT[] = "...";
    excerpt quoted = {{0}};
    size_t length = typed.length;
    if (length >= EXCERPT_SIZE) {
        length = EXCERPT_SIZE - sizeof CUT;
        while (length > 0 && continues_a_character(typed.text[length])) length--;
        memcpy(quoted.text + length, CUT, sizeof CUT);
    }
    memcpy(quoted.text, typed.text, length);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)quoted.text[i] < ' ') quoted.text[i] = ' ';
    return quoted;
}
