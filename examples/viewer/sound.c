/* One bell is made at the start, and each cue plays it at its own pitch. */
#include "sound.h"

#include "../driver/fail.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <bpt/camera.h>
#include <math.h>
#include <stdbool.h>

enum { SAMPLE_RATE = 22050, BELL_SAMPLES = 3 * SAMPLE_RATE, VOICES = 16, NOVA_VOICES = 2 };
static const double BELL_HZ = 220, ATTACK_SECONDS = 0.005, DECAY_SECONDS = 0.45;
static const double PARTIALS[] = {0.5, 0.2, 0.08, 0.04};
static const float VOLUME = 0.6F, UNSEEN_SHARE = 0.25F;

struct sound {
    ALCdevice *device;
    ALCcontext *context;
    ALuint bell, voices[VOICES];
};

static void cast_bell(ALuint bell)
{
    ALshort *samples = allocate(BELL_SAMPLES, sizeof *samples);
    for (int i = 0; i < BELL_SAMPLES; i++) {
        const double t = (double)i / SAMPLE_RATE;
        double wave = 0;
        for (size_t k = 1; k <= COUNT_OF(PARTIALS); k++)
            wave += PARTIALS[k - 1] * sin(2 * M_PI * BELL_HZ * (double)k * t) *
                    exp(-(double)k * t / DECAY_SECONDS);
        samples[i] = (ALshort)(INT16_MAX * wave * fmin(t / ATTACK_SECONDS, 1));
    }
    alBufferData(bell, AL_FORMAT_MONO16, samples, BELL_SAMPLES * sizeof *samples, SAMPLE_RATE);
    free(samples);
}

sound *sound_open(void)
{
    ALCdevice *device = alcOpenDevice(NULL);
    if (!device) return NULL;
    sound *self = allocate(1, sizeof *self);
    self->device = device;
    self->context = alcCreateContext(device, NULL);
    alcMakeContextCurrent(self->context);
    alDistanceModel(AL_NONE);
    alGenBuffers(1, &self->bell);
    cast_bell(self->bell);
    alGenSources(VOICES, self->voices);
    for (int i = 0; i < VOICES; i++) alSourcei(self->voices[i], AL_BUFFER, (ALint)self->bell);
    return self;
}

void sound_close(sound *sound)
{
    if (!sound) return;
    alDeleteSources(VOICES, sound->voices);
    alDeleteBuffers(1, &sound->bell);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(sound->context);
    alcCloseDevice(sound->device);
    free(sound);
}

void sound_strike(sound *sound, const bpt_cue *cue, const bpt_view *view)
{
    const bool placed = cue->kind != BPT_CUE_NOVA && cue->kind != BPT_CUE_ENDING;
    double pixel[3] = {0};
    const bool seen =
        !placed || (bpt_view_project(view, cue->position, pixel) == BPT_OK && pixel[0] >= 0 &&
                    pixel[0] < view->width && pixel[1] >= 0 && pixel[1] < view->height);
    const double right = placed ? fmin(fmax(2 * pixel[0] / view->width - 1, -1), 1) : 0;

    /* The first voices are kept for the novas and the endings. */
    for (int i = placed ? NOVA_VOICES : 0; i < VOICES; i++) {
        const ALuint voice = sound->voices[i];
        ALint state = 0;
        alGetSourcei(voice, AL_SOURCE_STATE, &state);
        if (state == AL_PLAYING) continue;
        alSourcef(voice, AL_PITCH, (float)(cue->pitch / BELL_HZ));
        alSourcef(voice, AL_GAIN, VOLUME * cue->loudness * (seen ? 1 : UNSEEN_SHARE));
        alSource3f(voice, AL_POSITION, (float)right, 0, -1);
        alSourcePlay(voice);
        return;
    }
}
