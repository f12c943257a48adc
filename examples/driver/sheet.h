/* The contact sheet: the whole story of a universe in eight captioned pictures. */
#ifndef DRIVER_SHEET_H
#define DRIVER_SHEET_H

#include "options.h"

typedef struct sheet sheet;

/* Refuses a universe whose first picture is already past. */
sheet *sheet_begin(const bpt_universe *universe, const options *options);
/* Steps to each picture that falls no later than `tick`, and takes it. */
void sheet_shoot_up_to(sheet *sheet, bpt_universe *universe, uint32_t tick);
/* Takes the rest, writes the file and frees the sheet. */
void sheet_finish(sheet *sheet, bpt_universe *universe);

/* Writes twelve pictures along the flight to the target. */
void sheet_write_flight(const bpt_universe *universe, const options *options, const char *path);

#endif
