/* Writing a readout, with numbers that read the same in every locale. */
#ifndef BPT_SCENE_TEXT_FORMAT_H
#define BPT_SCENE_TEXT_FORMAT_H

#include "core/symbols.h"

#include <bpt/scene.h>

/* Between the parts of a line: a middle dot, in UTF-8. */
#define DOT " \xc2\xb7 "

/* `text` has room for BPT_TEXT_SIZE bytes, and is always terminated. */
typedef struct text_buffer {
    char *text;
    size_t length;
} text_buffer;

text_buffer text_begin(char *text);

void text_append(text_buffer *out, const char *words);
/* Each of these appends `before`, a number, and `after`. */
/* A whole number: "12,345" below a million, and "1.2e22" from there. */
void text_append_count(text_buffer *out, const char *before, double count, const char *after);
/* With one decimal place below 100, and as a count from there. */
void text_append_amount(text_buffer *out, const char *before, double amount, const char *after);
/* Always as "6.1e-3". */
void text_append_ratio(text_buffer *out, const char *before, double ratio, const char *after);
void text_append_percent(text_buffer *out, const char *before, double share, const char *after);

#endif
