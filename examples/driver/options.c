/* The command line, read and checked. */
#include "options.h"

#include "draw/video.h"
#include "fail.h"
#include "output.h"

#include <bpt/records.h>
#include <bpt/workers.h>
#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SMALLEST_PICTURE_SIDE = 16, LARGEST_PICTURE_SIDE = 8192 };

static const char USAGE[] =
    "Runs a toy universe from Binary Pulse Theory.\n\n"
    "  bpt run    [CONFIG.json] [OPTION]...  run a life and print its summary\n"
    "  bpt render ... --out FILE.png         and draw its last tick\n"
    "  bpt render ... --out FILE.mp4         and film it, through ffmpeg\n"
    "  bpt render ... --frames DIR           and film it as numbered PNG files\n"
    "  bpt render ... --sheet FILE.png       and draw its whole story on one sheet\n"
    "  bpt render ... --flight --sheet F.png and fly down to one star (or film that)\n"
    "  bpt render ... --gallery FILE.png     and draw its galaxies on one sheet\n"
    "  bpt export ... --out FILE.glb         and write its scene as glTF\n"
    "  bpt export ... --out FILE.csv         and write one of its tables\n"
    "  bpt params [--json]                   list the parameters, or print them as a config\n";

static const char VIEW_USAGE[] =
    "Plays a toy universe from Binary Pulse Theory in a window, where K lists the keys.\n\n"
    "  bpt-viewer [CONFIG.json] [OPTION]...\n";

typedef enum option_id {
    SET,
    PAINT,
    THREADS,
    UNTIL,
    LOAD,
    SAVE,
    JSON,
    TIMINGS,
    OUT,
    TABLE,
    CARTESIAN,
    COLOUR_BY,
    POINTS,
    COMOVING,
    SHEET,
    GALLERY,
    SIZE,
    LOOK_AT,
    AZIMUTH,
    ELEVATION,
    HEADING,
    TILT,
    ZOOM,
    FLIGHT,
    EXPOSURE,
    FRAMES,
    FROM,
    FPS,
    PACE,
    TURN,
    SECONDS,
    PAUSED,
    OPTION_COUNT
} option_id;

enum { DRAWING = RENDER | EXPORT | VIEW, LIVING = RUN | DRAWING, PLAYING = RENDER | VIEW };

static const struct {
    const char *name, *value;
    unsigned commands;
    const char *help;
} OPTIONS[OPTION_COUNT] = {
    [SET] = {"set", "KEY=VALUE", LIVING, "set a parameter, over the config's value"},
    [PAINT] = {"paint", "IMAGE", LIVING, "paint the Pulsecore with a PNG or a JPEG"},
    [THREADS] = {"threads", "N", LIVING, "threads to work on (0: one for each core)"},
    [UNTIL] = {"until", "TICK|MILESTONE", LIVING, "where to stop (returned)"},
    [LOAD] = {"load", "FILE", LIVING, "continue from a snapshot"},
    [SAVE] = {"save", "FILE", LIVING & ~VIEW, "write a snapshot at the stop"},
    [JSON] = {"json", "", LIVING | PARAMS, "print the report as JSON"},
    [TIMINGS] = {"timings", "", LIVING, "add each epoch's speed to the JSON"},
    [OUT] = {"out", "FILE", DRAWING, "the file to write"},
    [TABLE] = {"table", "NAME", EXPORT, "one of the tables below"},
    [CARTESIAN] = {"cartesian", "", EXPORT, "add x, y, z and their velocities"},
    [COLOUR_BY] = {"colour-by", "lineage|kind", DRAWING, "what colours the stars (lineage)"},
    [POINTS] = {"points", "N", DRAWING, "the most points of stars and gas (to suit the picture)"},
    [COMOVING] = {"comoving", "", DRAWING, "show the young universe at full size"},
    [SHEET] = {"sheet", "FILE.png", RENDER, "the contact sheet to write"},
    [GALLERY] = {"gallery", "FILE.png", RENDER, "the sheet of galaxies to write"},
    [SIZE] = {"size", "WIDTHxHEIGHT", DRAWING, "in pixels (1920x1080)"},
    [AZIMUTH] = {"azimuth", "DEGREES", DRAWING, "the camera's place round the axis (0)"},
    [ELEVATION] = {"elevation", "DEGREES", DRAWING, "its height over the torus's plane (40)"},
    [LOOK_AT] = {"look-at", "TARGET", DRAWING, "what the camera looks at and follows"},
    [HEADING] = {"heading", "DEGREES", DRAWING, "how far it has turned round its target (0)"},
    [TILT] = {"tilt", "DEGREES", DRAWING, "how far it leans from above its target (0)"},
    [FLIGHT] = {"flight", "", PLAYING, "fly from the whole universe down to the target"},
    [ZOOM] = {"zoom", "FACTOR", DRAWING, "1 fits the universe in the picture"},
    [EXPOSURE] = {"exposure", "STOPS", DRAWING, "each stop doubles the light (0)"},
    [FRAMES] = {"frames", "DIR", RENDER, "the folder for a film"},
    [FROM] = {"from", "TICK|MILESTONE", PLAYING, "where the film begins (the start)"},
    [FPS] = {"fps", "N", RENDER, "frames a second (30)"},
    [PACE] = {"pace", "FLIPS", PLAYING, "flips a second (0: a life in 100 s)"},
    [TURN] = {"turn", "DEGREES", PLAYING, "how far the camera circles in a second (0)"},
    [SECONDS] = {"seconds", "N", RENDER, "how long a flight takes (to suit its distance)"},
    [PAUSED] = {"paused", "", VIEW, "wait for the space bar"},
};

/* Where the viewer reads an option otherwise. */
static const char *const VIEW_HELP[OPTION_COUNT] = {
    [OUT] = "at the stop, write a screenshot as PNG and quit",
    [SIZE] = "of the window (1280x720)",
    [TURN] = "how far the camera circles in a second (2)",
    [FROM] = "where to start playing (the start)",
};

static const struct {
    const char *name;
    command command;
} COMMANDS[] = {{"run", RUN}, {"render", RENDER}, {"export", EXPORT}, {"params", PARAMS}};

static _Noreturn void show_help(bool viewing)
{
    printf("%s\nOptions, with their defaults:\n", viewing ? VIEW_USAGE : USAGE);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (!(OPTIONS[i].commands & (viewing ? VIEW : ~VIEW))) continue;
        const int used = printf("  --%s %s", OPTIONS[i].name, OPTIONS[i].value);
        printf("%*s%s\n", 28 - used, "", viewing && VIEW_HELP[i] ? VIEW_HELP[i] : OPTIONS[i].help);
    }
    printf("\nTargets: galaxy:brightest galaxy:ID star:GALAXY star:GALAXY/STAR body:ID well:ID "
           "RING,TUBE");
    if (!viewing) printf("\nTables: stars");
    for (uint32_t i = 0; !viewing && bpt_table_at(i); i++) printf(" %s", bpt_table_at(i)->name);
    printf("\nMilestones:");
    for (int i = 0; i < BPT_MILESTONE_COUNT; i++) printf(" %s", bpt_milestone_name(i));
    printf("\n");
    exit(EXIT_SUCCESS);
}

static double number_for(option_id id, const char *text, double least, double most)
{
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || !(value >= least && value <= most))
        refuse("--%s needs a number from %.10g to %.10g, not '%s'", OPTIONS[id].name, least, most,
               text);
    return value;
}

static uint32_t count_for(option_id id, const char *text, uint32_t least, uint32_t most)
{
    const double value = number_for(id, text, least, most);
    if (value != floor(value))
        refuse("--%s needs a whole number, not '%s'", OPTIONS[id].name, text);
    return (uint32_t)value;
}

static moment moment_for(option_id id, const char *text)
{
    if (!isalpha((unsigned char)text[strspn(text, " ")]))
        return (moment){AT_TICK, count_for(id, text, 0, UINT32_MAX)};
    bpt_milestone milestone = 0;
    if (bpt_milestone_find(text, &milestone) != BPT_OK)
        refuse("--%s: %s", OPTIONS[id].name, bpt_error_message());
    return (moment){AT_MILESTONE, milestone};
}

static void read_size(char *text, options *o)
{
    char *cross = strpbrk(text, "xX");
    if (!cross) refuse("--size needs WIDTHxHEIGHT, such as 1280x720, not '%s'", text);
    *cross = '\0';
    o->camera.width = count_for(SIZE, text, SMALLEST_PICTURE_SIDE, LARGEST_PICTURE_SIDE);
    o->camera.height = count_for(SIZE, cross + 1, SMALLEST_PICTURE_SIDE, LARGEST_PICTURE_SIDE);
}

static bpt_colour_by colouring_for(const char *text)
{
    if (strcasecmp(text, "lineage") == 0) return BPT_COLOUR_BY_LINEAGE;
    if (strcasecmp(text, "kind") == 0) return BPT_COLOUR_BY_KIND;
    refuse("--colour-by needs lineage or kind, not '%s'", text);
}

static void take(options *o, option_id id, char *text)
{
    switch (id) {
    case SET: o->settings[o->setting_count++] = text; break;
    case PAINT: o->paint_path = text; break;
    case THREADS: o->host.threads = count_for(id, text, 0, BPT_MAX_THREADS); break;
    case UNTIL: o->until = moment_for(id, text); break;
    case LOAD: o->load_path = text; break;
    case SAVE: o->save_path = text; break;
    case JSON: o->json = true; break;
    case TIMINGS: o->timings = true; break;
    case CARTESIAN: o->cartesian = true; break;
    case GALLERY: o->gallery_path = text; break;
    case SECONDS: o->camera.flight_seconds = number_for(id, text, 0.001, 1e6); break;
    case OUT: o->out_path = text; break;
    case TABLE: o->table = text; break;
    case COLOUR_BY: o->view.colour_by = colouring_for(text); break;
    case POINTS: o->view.point_budget = count_for(id, text, 1, BPT_MAX_POINT_BUDGET); break;
    case COMOVING: o->view.comoving = true; break;
    case SHEET: o->sheet_path = text; break;
    case SIZE: read_size(text, o); break;
    case AZIMUTH: o->camera.pose.azimuth = number_for(id, text, -360, 360); break;
    case ELEVATION: o->camera.pose.elevation = number_for(id, text, -90, 90); break;
    case LOOK_AT: require(bpt_target_from_text(text, &o->camera.pose.target), "--look-at"); break;
    case HEADING: o->camera.pose.heading = number_for(id, text, -360, 360); break;
    case TILT: o->camera.pose.tilt = number_for(id, text, 0, 180); break;
    case FLIGHT: o->flight = true; break;
    case ZOOM: o->camera.pose.zoom = number_for(id, text, BPT_MIN_ZOOM, BPT_MAX_ZOOM); break;
    case EXPOSURE: o->exposure = number_for(id, text, -16, 16); break;
    case FRAMES: o->frames_folder = text; break;
    case FROM: o->from = moment_for(id, text); break;
    case FPS: o->frames_per_second = number_for(id, text, 0.01, 1000); break;
    case PACE: o->flips_per_second = number_for(id, text, 0, 10000); break;
    case TURN: o->turn_degrees_per_second = number_for(id, text, -360, 360); break;
    case PAUSED: o->paused = true; break;
    case OPTION_COUNT: break;
    }
}

static command command_named(const char *name)
{
    if (strcmp(name, "help") == 0 || strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0)
        show_help(false);
    if (strcmp(name, "--version") == 0) {
        printf("bpt %s (physics %u)\n", bpt_version(), bpt_physics_version());
        exit(EXIT_SUCCESS);
    }
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(name, COMMANDS[i].name) == 0) return COMMANDS[i].command;
    refuse("unknown command '%s'; the commands are run, render, export and params", name);
}

/* Any other option may be given again, and the last wins. With these, that would lose something. */
static bool names_a_file(option_id id)
{
    return id == PAINT || id == LOAD || id == SAVE || id == OUT || id == TABLE || id == SHEET ||
           id == GALLERY || id == FRAMES;
}

/* Reads the words after the command, which is argv[0], and marks each option that it meets. */
static void read_words(options *o, int argc, char **argv, bool given[OPTION_COUNT])
{
    enum { FIRST_CODE = 256 };
    const char *program = o->command == VIEW ? "bpt-viewer" : "bpt";
    struct option known[OPTION_COUNT + 2] = {[OPTION_COUNT] = {.name = "help", .val = 'h'}};
    for (int i = 0; i < OPTION_COUNT; i++)
        known[i] = (struct option){OPTIONS[i].name, *OPTIONS[i].value != 0, NULL, FIRST_CODE + i};

    for (int code; (code = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (code == 'h') show_help(o->command == VIEW);
        if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            refuse("unknown option '-%c'; %s --help lists the options", optopt, program);
        if (code == '?')
            refuse("unknown option '%s'; %s --help lists the options", argv[optind - 1], program);

        const option_id id = (code == ':' ? optopt : code) - FIRST_CODE;
        const char *name = OPTIONS[id].name;
        const bool taken = OPTIONS[id].commands & o->command;
        if (!taken && o->command == VIEW) refuse("%s takes no --%s", program, name);
        if (!taken) refuse("bpt %s takes no --%s", argv[0], name);
        if (*OPTIONS[id].value && (code == ':' || !*optarg || strncmp(optarg, "--", 2) == 0))
            refuse("--%s needs a value: --%s %s", name, name, OPTIONS[id].value);
        if (given[id] && names_a_file(id)) refuse("--%s is given twice, and takes one", name);
        given[id] = true;
        take(o, id, optarg);
    }
    if (optind < argc && o->command != PARAMS) o->config_path = argv[optind++];
    if (optind < argc) refuse("unexpected argument '%s'; see %s --help", argv[optind], program);
}

static void check_together(const options *o, const bool given[OPTION_COUNT])
{
    if (given[LOAD] && (o->config_path || given[SET]))
        refuse("--load takes its config from the snapshot, so it goes with no config or --set");
    if (o->command == EXPORT && !given[OUT])
        refuse("export needs --out FILE.glb or --out FILE.csv");
    if (given[TIMINGS] && !given[JSON]) refuse("--timings goes with --json");
    if (o->command != RENDER) return;
    if (!given[OUT] && !given[FRAMES] && !given[SHEET] && !given[GALLERY])
        refuse("render needs --out FILE, --frames DIR, --sheet FILE.png or --gallery FILE.png");
    if (o->filming && given[SHEET] && !given[FLIGHT])
        refuse("a film and the story's --sheet each need a run of their own");
    for (option_id id = FROM; id <= SECONDS; id++)
        if (given[id] && !o->filming)
            refuse("--%s is for a film: add --frames DIR or --out FILE.mp4", OPTIONS[id].name);
    if (given[SECONDS] && !o->holds_time)
        refuse("--seconds is for a --flight through one moment, with no --from or --pace");
}

static options read_command(command command, int argc, char **argv)
{
    options o = {
        .command = command,
        .host = bpt_host_default(),
        .view = bpt_view_default(),
        .camera = bpt_camera_default(),
        .frames_per_second = 30,
        .turn_degrees_per_second = command == VIEW ? 2 : 0,
    };
    o.camera.width = command == VIEW ? 1280 : 1920;
    o.camera.height = command == VIEW ? 720 : 1080;
    o.settings = allocate((size_t)argc, sizeof *o.settings);

    bool given[OPTION_COUNT] = {false};
    read_words(&o, argc, argv, given);
    o.filming = command == RENDER && (given[FRAMES] || is_video_path(o.out_path));
    o.holds_time = given[FLIGHT] && !given[FROM] && !given[PACE];
    check_together(&o, given);
    if (given[FLIGHT] && !given[LOOK_AT] && !given[ZOOM])
        o.camera.pose.target = (bpt_target){.kind = BPT_TARGET_STAR, .id = BPT_NO_ID};
    if (o.camera.pose.target.kind != BPT_TARGET_NONE && !given[ZOOM]) o.camera.pose.zoom = 0;
    o.points_given = given[POINTS];
    if (!o.host.threads) {
        bpt_workers *workers = NULL;
        require(bpt_workers_create(&o.host, &workers), NULL);
        o.host.threads = bpt_workers_threads(workers);
        bpt_workers_destroy(workers);
    }
    return o;
}

options options_read(int argc, char **argv)
{
    if (argc < 2) refuse("a command is needed; bpt --help lists the options\n\n%s", USAGE);
    return read_command(command_named(argv[1]), argc - 1, argv + 1);
}

options options_read_view(int argc, char **argv)
{
    return read_command(VIEW, argc, argv);
}

typedef struct named_file {
    const char *option, *path;
} named_file;

enum { OUTPUT_FILES = 4, NAMED_FILES = OUTPUT_FILES + 3 };

static void list_files(const options *o, named_file files[NAMED_FILES])
{
    const bool piped = o->config_path && strcmp(o->config_path, "-") == 0;
    const named_file all[NAMED_FILES] = {
        {"--out", o->out_path},
        {"--sheet", o->sheet_path},
        {"--gallery", o->gallery_path},
        {"--save", o->save_path},
        {"--paint", o->paint_path},
        {"--load", o->load_path},
        {"the config", piped ? "/dev/stdin" : o->config_path},
    };
    memcpy(files, all, sizeof all);
}

void options_check_clash(const options *options, const char *option, const char *path)
{
    named_file files[NAMED_FILES];
    list_files(options, files);
    for (const named_file *other = files; other < files + NAMED_FILES; other++) {
        /* A run may save where it loaded. */
        const bool allowed = other->path == path ||
                             (path == options->save_path && other->path == options->load_path);
        if (other->path && !allowed && bpt_file_same(path, other->path))
            refuse("%s and %s both name %s", option, other->option, path);
    }
}

void options_check_files(const options *options)
{
    named_file files[NAMED_FILES];
    list_files(options, files);
    for (const named_file *output = files; output < files + OUTPUT_FILES; output++) {
        if (!output->path) continue;
        output_check(output->path);
        options_check_clash(options, output->option, output->path);
    }
}
