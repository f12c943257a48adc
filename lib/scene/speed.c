/* The meter of how hard a host works. */
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/sized.h"

#include <bpt/scene_text.h>
#include <math.h>

static const double METER_SECONDS = 2;
enum { TICKS_PER_PULSE = 2 * BPT_TICKS_PER_FLIP };

static void average(bpt_speed *speed)
{
    if (speed->frames == 0 || !(speed->wall_seconds > 0)) return;
    const double pulses = (double)speed->ticks / TICKS_PER_PULSE;
    speed->physics_ms_per_pulse = pulses > 0 ? 1000 * speed->physics_seconds / pulses : 0;
    speed->drawing_ms = 1000 * speed->drawing_seconds / speed->frames;
    speed->frames_per_second = speed->frames / speed->wall_seconds;
    speed->busy =
        clamp((speed->physics_seconds + speed->drawing_seconds) / speed->wall_seconds, 0, 1);
}

static void count_frame(bpt_speed *speed, double wall_seconds, double physics_seconds,
                        uint32_t ticks, double drawing_seconds)
{
    speed->wall_seconds += wall_seconds;
    speed->physics_seconds += physics_seconds;
    speed->drawing_seconds += drawing_seconds;
    speed->ticks += ticks;
    speed->frames++;
    if (speed->wall_seconds < METER_SECONDS) return;

    average(speed);
    speed->wall_seconds = speed->physics_seconds = speed->drawing_seconds = 0;
    speed->ticks = speed->frames = 0;
}

void bpt_speed_count_sized(bpt_speed *speed, double wall_seconds, double physics_seconds,
                           uint32_t ticks, double drawing_seconds, size_t speed_size)
{
    EXACT_FLOATS;
    if (!speed || !isfinite(wall_seconds + physics_seconds + drawing_seconds)) return;
    bpt_speed own;
    RECORD_GET(speed, speed_size, 0, &own);
    count_frame(&own, wall_seconds, physics_seconds, ticks, drawing_seconds);
    RECORD_PUT(speed, speed_size, 0, &own);
}

void bpt_speed_average_sized(bpt_speed *speed, size_t speed_size)
{
    EXACT_FLOATS;
    if (!speed) return;
    bpt_speed own;
    RECORD_GET(speed, speed_size, 0, &own);
    average(&own);
    RECORD_PUT(speed, speed_size, 0, &own);
}
