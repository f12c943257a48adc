/* Writing a readout, with numbers that read the same in every locale. */
#ifndef BPT_SCENE_TEXT_FORMAT_H
#define BPT_SCENE_TEXT_FORMAT_H

#include <bpt/scene.h>

/* Between the parts of a line: a middle dot, in UTF-8. */
#define DOT " \xc2\xb7 "

/* `text` has room for BPT_TEXT_SIZE bytes, and is always terminated. */
typedef struct page {
    char *text;
    size_t length;
} page;

page page_begin(char *text);

void say(page *page, const char *words);
/* Each of these says `before`, a number, and `after`. */
/* A whole number: "12,345" below a million, and "1.2e22" from there. */
void say_count(page *page, const char *before, double count, const char *after);
/* With one decimal place below 100, and as a count from there. */
void say_amount(page *page, const char *before, double amount, const char *after);
void say_percent(page *page, const char *before, double share, const char *after);

#endif
