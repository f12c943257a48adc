/* A video file, made by ffmpeg from frames that it is handed through a pipe.
 * No shell runs, and ffmpeg never sees the user's path: it writes to our temporary file. */
#include "video.h"

#include "../fail.h"
#include "../output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_DESCRIPTOR = 3, WORD_BYTES = 32 };

typedef struct container {
    const char *extension, *format, *codec, *quality;
} container;

static const container CONTAINERS[] = {
    {".mp4", "mp4", "libx264", "17"},
    {".mov", "mov", "libx264", "17"},
    {".mkv", "matroska", "libx264", "17"},
    {".webm", "webm", "libvpx-vp9", "24"},
};

struct video {
    const char *path;
    bpt_file *file;
    FILE *frames;
    pid_t ffmpeg;
};

static const container *container_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(CONTAINERS); i++)
        if (has_extension(path, CONTAINERS[i].extension)) return &CONTAINERS[i];
    return NULL;
}

bool is_video_path(const char *path)
{
    return path && container_of(path);
}

/* Returns an errno. */
static int start(video *self, const char *const *words)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, bpt_file_descriptor(self->file), OUTPUT_DESCRIPTOR);
    const int error =
        posix_spawnp(&self->ffmpeg, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error) return error;
    self->frames = fdopen(ends[1], "wb");
    return self->frames ? 0 : errno;
}

video *video_begin(const char *path, uint32_t width, uint32_t height, double frames_per_second)
{
    const container *container = container_of(path);
    char size[WORD_BYTES], rate[WORD_BYTES];
    snprintf(size, sizeof size, "%ux%u", width, height);
    snprintf(rate, sizeof rate, "%.10g", frames_per_second);
    /* Untagged, a small video would be shown with other colours than a large one. */
    /* clang-format off */
    const char *const words[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace", "bt709",
        "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-c:v", container->codec, "-crf", container->quality, "-b:v", "0",
        "-f", container->format, "/dev/fd/3", NULL};
    /* clang-format on */

    video *self = allocate(1, sizeof *self);
    *self = (video){.path = path, .file = output_begin(path, 0)};
    signal(SIGCHLD, SIG_DFL); /* If it is ignored, ffmpeg's exit status is lost. */
    const int error = start(self, words);
    if (error)
        give_up("cannot start ffmpeg for %s: %s. Install it, or write PNG files with --frames",
                path, strerror(error));
    return self;
}

/* Ends ffmpeg's input, and gives up unless it then ends well. */
static void await_ffmpeg(video *self, bool took_every_frame)
{
    took_every_frame &= fclose(self->frames) == 0;
    int status = 0;
    while (waitpid(self->ffmpeg, &status, 0) < 0 && errno == EINTR) continue;
    struct stat written;
    if (WIFSIGNALED(status))
        give_up("ffmpeg was ended by a signal (%s), so %s is not written",
                strsignal(WTERMSIG(status)), self->path);
    if (WEXITSTATUS(status) != 0)
        give_up("ffmpeg failed with status %d, so %s is not written", WEXITSTATUS(status),
                self->path);
    if (!took_every_frame || fstat(bpt_file_descriptor(self->file), &written) != 0 ||
        written.st_size == 0)
        give_up("ffmpeg stopped early, so %s is not written", self->path);
}

void video_add(video *video, const picture *frame)
{
    void (*const usual)(int) = signal(SIGPIPE, SIG_IGN);
    if (fwrite(frame->pixels, (size_t)frame->width * RGB, frame->height, video->frames) !=
            frame->height ||
        fflush(video->frames) != 0)
        await_ffmpeg(video, false);
    signal(SIGPIPE, usual);
}

void video_finish(video *video)
{
    await_ffmpeg(video, true);
    output_finish(video->file);
    free(video);
}
