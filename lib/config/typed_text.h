/* Names and words as people type them. Nothing here depends on the locale. */
#ifndef BPT_CONFIG_TYPED_TEXT_H
#define BPT_CONFIG_TYPED_TEXT_H

#include "core/symbols.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct word {
    const char *text; /* Not terminated. */
    size_t length;
} word;

/* Without the white space, no-break spaces and byte order marks at either end. */
word word_of(const char *text);

/* Letter case does not count, and a hyphen or a space stands for an underscore. */
bool word_is(word typed, const char *name);
/* The position of a word in a list such as "torus|flat", or -1. */
int word_among(word typed, const char *list);
/* How far a word is from a name; only the order of the results means anything. */
size_t word_distance(word typed, const char *name);

enum { EXCERPT_SIZE = 48 };

typedef struct excerpt {
    char text[EXCERPT_SIZE];
} excerpt;

/* For quoting in a message: on one line, and cut short between characters. */
excerpt word_excerpt(word typed);

#endif
