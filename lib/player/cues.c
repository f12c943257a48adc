/* Hearing a universe. The novas are the first four harmonics of one note, and all else lies on that
 * note's major pentatonic scale, so that any cues sound well together. */
#include "player/cues.h"

#include "core/status.h"

static const float FUNDAMENTAL_HZ = 110;
static const float SCALE[] = {1, 9.0F / 8, 5.0F / 4, 3.0F / 2, 5.0F / 3};
enum { NOTES_PER_OCTAVE = sizeof SCALE / sizeof *SCALE, EVENTS_AT_ONCE = 32 };

/* Notes count up the scale from an octave below the fundamental. */
typedef struct voice {
    float loudness, seconds;
    int highest_note;
    /* It falls a note each time its weight passes this ratio, from `lightest`. */
    double lightest, ratio;
} voice;

static const voice VOICES[BPT_CUE_KIND_COUNT] = {
    [BPT_CUE_NOVA] = {.loudness = 1, .seconds = 4},
    [BPT_CUE_ENDING] = {.loudness = 0.8F, .seconds = 5},
    /* By birth mass, in Suns. */
    [BPT_CUE_SUPERNOVA] =
        {.loudness = 0.25F, .seconds = 0.8F, .highest_note = 22, .lightest = 8, .ratio = 1.4},
    /* By the ratio of the masses. */
    [BPT_CUE_GALAXY_MERGER] =
        {.loudness = 0.6F, .seconds = 2.5F, .highest_note = 12, .lightest = 0.02, .ratio = 2},
    /* By the well's mass, in cells. */
    [BPT_CUE_QUASAR] =
        {.loudness = 0.3F, .seconds = 1.6F, .highest_note = 17, .lightest = 1, .ratio = 2},
};
/* A voice spans this many notes, and its lightest is this much quieter than its heaviest. */
enum { VOICE_NOTES = 8 };
static const float QUIETEST_SHARE = 0.3F;

void cue_queue_push(cue_queue *queue, const bpt_cue *cue)
{
    queue->cues[(queue->oldest + queue->count) % BPT_MAX_CUES] = *cue;
    if (queue->count < BPT_MAX_CUES)
        queue->count++;
    else
        queue->oldest = (queue->oldest + 1) % BPT_MAX_CUES;
}

bool cue_queue_pop(cue_queue *queue, bpt_cue *cue)
{
    if (queue->count == 0) return false;
    *cue = queue->cues[queue->oldest];
    queue->oldest = (queue->oldest + 1) % BPT_MAX_CUES;
    queue->count--;
    return true;
}

static float pitch_of(int note)
{
    return FUNDAMENTAL_HZ / 2 * (float)(1 << note / NOTES_PER_OCTAVE) *
           SCALE[note % NOTES_PER_OCTAVE];
}

static void strike_by_weight(cue_queue *queue, bpt_cue cue, double weight)
{
    const voice *voice = &VOICES[cue.kind];
    int lower = 0;
    for (double step = voice->lightest * voice->ratio; weight >= step && lower < VOICE_NOTES - 1;
         step *= voice->ratio)
        lower++;
    cue.pitch = pitch_of(voice->highest_note - lower);
    cue.loudness = voice->loudness *
                   (QUIETEST_SHARE + (1 - QUIETEST_SHARE) * (float)lower / (VOICE_NOTES - 1));
    cue.seconds = voice->seconds;
    cue_queue_push(queue, &cue);
}

static void strike(cue_queue *queue, uint32_t tick, bpt_cue_kind kind, uint32_t id, float harmonic)
{
    cue_queue_push(queue, &(bpt_cue){.tick = tick,
                                     .kind = kind,
                                     .id = id,
                                     .loudness = VOICES[kind].loudness,
                                     .pitch = FUNDAMENTAL_HZ * harmonic,
                                     .seconds = VOICES[kind].seconds});
}

/* The endings come back down the harmonics that the novas went up. */
static void hear_milestones(const bpt_universe *universe, uint32_t tick, cue_queue *queue)
{
    static const uint32_t HARMONICS[BPT_MILESTONE_COUNT] = {2, 3, 4, 3, 2, 1};
    if (tick == 1) strike(queue, 0, BPT_CUE_NOVA, 1, 1);
    for (uint32_t i = 0; i < BPT_MILESTONE_COUNT; i++) {
        if (bpt_universe_milestone_tick(universe, (bpt_milestone)i) != tick) continue;
        const bool nova = i <= BPT_MILESTONE_SPACETIME;
        strike(queue, tick, nova ? BPT_CUE_NOVA : BPT_CUE_ENDING, nova ? HARMONICS[i] : i,
               (float)HARMONICS[i]);
    }
}

static void hear_events(bpt_universe *universe, cue_queue *queue)
{
    bpt_event events[EVENTS_AT_ONCE];
    for (size_t count; (count = bpt_universe_take_events(universe, events, EVENTS_AT_ONCE, NULL));)
        for (const bpt_event *event = events; queue && event < events + count; event++) {
            const bool supernova = event->kind == BPT_EVENT_SUPERNOVA;
            const bpt_cue cue = {.tick = event->tick,
                                 .kind = supernova ? BPT_CUE_SUPERNOVA : BPT_CUE_GALAXY_MERGER,
                                 .id = supernova ? event->id : event->other,
                                 .ring = event->ring,
                                 .tube = event->tube};
            strike_by_weight(queue, cue, event->mass);
        }
}

/* ---- Quasars ---- */

static bpt_status read_galaxies(listener *self, const bpt_universe *universe, size_t *count)
{
    while ((*count = bpt_universe_galaxies(universe, self->galaxies, self->room)) > self->room) {
        const size_t room = *count + *count / 2;
        void *block;
        TRY(bpt_workers_allocate(self->memory, (uint64_t)room * sizeof(bpt_galaxy),
                                 "a player's galaxies", &block));
        bpt_workers_release(self->memory, self->galaxies);
        *self = (listener){self->memory, room, block};
    }
    return BPT_OK;
}

bpt_status listener_create(listener *self, bpt_universe *universe, const bpt_workers *memory)
{
    *self = (listener){.memory = memory};
    TRY(bpt_universe_choose_events(universe,
                                   1U << BPT_EVENT_SUPERNOVA | 1U << BPT_EVENT_GALAXY_MERGER));
    return bpt_universe_hold_events(universe, BPT_MAX_CUES);
}

void listener_destroy(listener *self)
{
    if (self->galaxies) bpt_workers_release(self->memory, self->galaxies);
}

void listener_begin(bpt_universe *universe)
{
    hear_events(universe, NULL);
}

bpt_status listener_hear(listener *self, bpt_universe *universe, cue_queue *queue)
{
    const uint32_t tick = bpt_universe_tick(universe);
    size_t count;
    TRY(read_galaxies(self, universe, &count));
    hear_events(universe, queue);
    for (size_t i = 0; i < count; i++) {
        const bpt_galaxy *galaxy = &self->galaxies[i];
        if (galaxy->quasar_tick != tick) continue;
        const bpt_cue cue = {.tick = tick,
                             .kind = BPT_CUE_QUASAR,
                             .id = galaxy->well,
                             .ring = galaxy->ring,
                             .tube = galaxy->tube};
        strike_by_weight(queue, cue, galaxy->well_mass);
    }
    hear_milestones(universe, tick, queue);
    return BPT_OK;
}
