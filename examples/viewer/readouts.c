/* The readouts, and where each stands in the window. */
#include "readouts.h"

#include "../driver/fail.h"
#include "controls.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static const float SIDE_SHARE = 0.42F, MIDDLE_SHARE = 0.8F;
/* The lettering shrinks with a window narrower than this, down to a size that is still legible. */
static const float ROOMY_WIDTH = 1100, SMALLEST_SCALE = 0.8F;
/* In a window narrower than this, the census of the stars would hide them. */
static const float NARROW_WIDTH = 800;
static const double RUSAGE_UNIT_BYTES = 1024;

void readouts_status(const viewer *viewer, char text[BPT_TEXT_SIZE])
{
    const player *player = &viewer->player;
    char pace[BPT_VALUE_TEXT_SIZE];
    if (player->pacer.pace == BPT_PACE_FIXED)
        snprintf(pace, sizeof pace, "%.3g flips a second", player->pacer.flips_per_second);
    else
        snprintf(pace, sizeof pace, player->pacer.pace == BPT_PACE_PACED ? "paced" : "flat out");
    snprintf(text, BPT_TEXT_SIZE, "tick %u · %s%s", player->tick, player->paused ? "paused · " : "",
             pace);
}

static void speed_text(const viewer *viewer, char text[BPT_TEXT_SIZE])
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    *text = '\0';
    if (viewer->speed.frames_per_second > 0)
        require(bpt_speed_text(&viewer->speed, (double)usage.ru_maxrss * RUSAGE_UNIT_BYTES, text),
                NULL);
}

/* Ends `text` after its first line, and returns the rest. */
static const char *split_title(char *text)
{
    char *end = text + strcspn(text, "\n");
    if (*end) *end++ = '\0';
    return end;
}

/* The list of keys, else the summary once the run has stopped, else any banner. */
static void set_notice(const viewer *viewer, type *type, char texts[][BPT_TEXT_SIZE])
{
    const player *player = &viewer->player;
    const uint32_t epoch = player->stage->frame.epoch;
    const bool ended =
        player_arrived(player) && (epoch == BPT_EPOCH_RETURNED || epoch == BPT_EPOCH_DISSIPATED);
    char *title = texts[ended ? BPT_READOUT_SUMMARY : BPT_READOUT_BANNER];
    const char *choices = epoch == BPT_EPOCH_DISSIPATED
                              ? "R: play again · N: next universe"
                              : "R: play again · N: next universe · D: full decay";
    const paragraph keys[] = {{"Controls", TITLE}, {CONTROLS_HELP, PLAIN}};
    const paragraph notice[] = {{title, TITLE}, {split_title(title), PLAIN}, {choices, ACCENT}};
    if (viewer->keys_shown)
        type_block(type, (anchor){0.5F, 0}, 1, 0, keys, COUNT_OF(keys));
    else
        type_block(type, (anchor){ended ? 0 : 0.5F, 0}, ended ? SIDE_SHARE : MIDDLE_SHARE, 0,
                   notice, ended ? 3 : 2);
}

void readouts_draw(const viewer *viewer, type *type)
{
    const player *player = &viewer->player;
    char texts[BPT_READOUT_COUNT][BPT_TEXT_SIZE], status[BPT_TEXT_SIZE], speed[BPT_TEXT_SIZE];
    for (int i = 0; i < BPT_READOUT_COUNT; i++)
        require(bpt_scene_text(player->stage->scene, i, texts[i]), NULL);
    readouts_status(viewer, status);
    speed_text(viewer, speed);

    float scale = 1;
    glfwGetWindowContentScale(viewer->window, &scale, NULL);
    const float width = (float)viewer->orbit.width / scale;
    if (width < NARROW_WIDTH) *texts[BPT_READOUT_STARS] = '\0';
    scale *= clamp_f32(width / ROOMY_WIDTH, SMALLEST_SCALE, 1);
    type_begin(type, viewer->orbit.width, viewer->orbit.height, scale);

    const paragraph universe[] = {{texts[BPT_READOUT_EPOCH], PLAIN},
                                  {texts[BPT_READOUT_STARS], FAINT},
                                  {texts[BPT_READOUT_WELLS], FAINT}};
    const paragraph machine[] = {{status, PLAIN}, {speed, FAINT}, {"K lists the keys", FAINT}};
    const paragraph pick = {player->picked.text, ACCENT};
    type_block(type, (anchor){0, 1}, SIDE_SHARE, 0, universe, COUNT_OF(universe));
    const float taken = type_block(type, (anchor){1, 1}, SIDE_SHARE, 0, machine, COUNT_OF(machine));
    type_block(type, (anchor){1, 1}, SIDE_SHARE, taken, &pick, 1);
    set_notice(viewer, type, texts);
    type_draw(type);
}
