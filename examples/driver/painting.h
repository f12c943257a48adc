/* Reading a painting's file. */
#ifndef DRIVER_PAINTING_H
#define DRIVER_PAINTING_H

#include "picture.h"

/* Reads a PNG or a JPEG as upright RGBA, and refuses whatever else the file turns out to be. */
picture painting_read(const char *path);

#endif
