/* Targets and poses, to and from text. */
#include "config/number_text.h"
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "scene/camera/pose.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const bpt_pose UNSAID = {.elevation = DEFAULT_ELEVATION_DEGREES};

/* ---- Reading ---- */

/* Ends `text` at its first `mark`, and returns the rest; NULL if it has none. */
static char *split(char *text, char mark)
{
    char *rest = strchr(text, mark);
    if (rest) *rest++ = '\0';
    return rest;
}

static bool read_real(const char *text, double *value)
{
    decimal number;
    if (!decimal_read(word_of(text), &number)) return false;
    *value = decimal_value(&number);
    return isfinite(*value);
}

static bool read_whole(const char *text, uint64_t below, uint64_t *value)
{
    decimal number;
    return decimal_read(word_of(text), &number) && decimal_whole(&number, value) && *value < below;
}

static bool read_thing(char *text, bpt_target *target)
{
    const char *star = target->kind == BPT_TARGET_STAR ? split(text, '/') : NULL;
    if (star && !read_whole(star, UINT64_MAX, &target->star)) return false;
    uint64_t id = BPT_NO_ID;
    const bool brightest = target->kind >= BPT_TARGET_GALAXY && word_is(word_of(text), "brightest");
    if (!brightest && !read_whole(text, BPT_NO_ID, &id)) return false;
    target->id = (uint32_t)id;
    return true;
}

static bool is_target(char *text, bpt_target *target)
{
    *target = (bpt_target){.kind = BPT_TARGET_NONE};
    if (word_of(text).length == 0 || word_is(word_of(text), "none")) return true;
    const char *tube = split(text, ',');
    if (tube) {
        target->kind = BPT_TARGET_PLACE;
        return read_real(text, &target->ring) && read_real(tube, &target->tube);
    }
    char *id = split(text, ':');
    for (target->kind = BPT_TARGET_BODY; id && target->kind < BPT_TARGET_KIND_COUNT; target->kind++)
        if (word_is(word_of(text), TARGET_NOUNS[target->kind])) return read_thing(id, target);
    return false;
}

static bpt_status read_target(char *text, bpt_target *target)
{
    const excerpt typed = word_excerpt(word_of(text));
    if (is_target(text, target)) return BPT_OK;
    return FAIL(BPT_ERROR_ARGUMENT,
                "'%s' is no target: write galaxy:brightest, galaxy:ID, body:ID, well:ID, "
                "star:GALAXY/STAR or RING,TUBE",
                typed.text);
}

static bpt_status read_setting(char *name, bpt_pose *pose)
{
    const char *value = split(name, '=');
    for (const pose_setting *each = POSE_SETTINGS; each < POSE_SETTINGS + POSE_SETTING_COUNT;
         each++) {
        if (!word_is(word_of(name), each->name)) continue;
        if (value && read_real(value, pose_number(pose, each))) return BPT_OK;
        return FAIL(BPT_ERROR_ARGUMENT, "the camera's %s needs a number, not '%s'", each->name,
                    word_excerpt(word_of(value ? value : "")).text);
    }
    return FAIL(BPT_ERROR_ARGUMENT,
                "a camera has no setting '%s': it has zoom, azimuth, elevation, heading, tilt, "
                "pan_ring, pan_tube and height",
                word_excerpt(word_of(name)).text);
}

static bpt_status copy_text(const char *text, char copy[BPT_POSE_TEXT_SIZE])
{
    REQUIRE(text);
    for (size_t i = 0; i < BPT_POSE_TEXT_SIZE; i++)
        if (!(copy[i] = text[i])) return BPT_OK;
    return FAIL(BPT_ERROR_LIMIT, "the text of a target or a pose must be under %d bytes",
                BPT_POSE_TEXT_SIZE);
}

bpt_status bpt_target_from_text(const char *text, bpt_target *target)
{
    EXACT_FLOATS;
    char copy[BPT_POSE_TEXT_SIZE];
    bpt_target read;
    REQUIRE(target);
    TRY(copy_text(text, copy));
    TRY(read_target(copy, &read));
    *target = read;
    return BPT_OK;
}

bpt_status bpt_pose_from_text(const char *text, bpt_pose *pose)
{
    EXACT_FLOATS;
    char copy[BPT_POSE_TEXT_SIZE];
    bpt_pose read = UNSAID;
    REQUIRE(pose);
    TRY(copy_text(text, copy));
    for (char *part = copy, *rest; part; part = rest) {
        rest = split(part, ';');
        if (part == copy && !strchr(part, '='))
            TRY(read_target(part, &read.target));
        else if (word_of(part).length > 0)
            TRY(read_setting(part, &read));
    }
    TRY(pose_check(&read));
    *pose = read;
    return BPT_OK;
}

/* ---- Writing ---- */

/* A plus sign in a URL may be read as a space. */
static numeral url_numeral(double value)
{
    numeral written = numeral_of(value);
    char *plus = strchr(written.text, '+');
    if (plus) memmove(plus, plus + 1, strlen(plus));
    return written;
}

static void append(char text[BPT_POSE_TEXT_SIZE], const char *mark, const char *words)
{
    const size_t length = strlen(text);
    snprintf(text + length, BPT_POSE_TEXT_SIZE - length, "%s%s", mark, words);
}

static void append_whole(char text[BPT_POSE_TEXT_SIZE], const char *mark, uint64_t value)
{
    char digits[BPT_VALUE_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    append(text, mark, digits);
}

bpt_status bpt_target_to_text(const bpt_target *target, char text[BPT_POSE_TEXT_SIZE])
{
    EXACT_FLOATS;
    REQUIRE(text);
    TRY(target_check(target));
    *text = '\0';
    if (target->kind == BPT_TARGET_NONE) {
        append(text, "", "none");
    } else if (target->kind == BPT_TARGET_PLACE) {
        append(text, "", url_numeral(target->ring).text);
        append(text, ",", url_numeral(target->tube).text);
    } else {
        append(text, "", TARGET_NOUNS[target->kind]);
        if (target->id == BPT_NO_ID && target->kind >= BPT_TARGET_GALAXY)
            append(text, ":", "brightest");
        else
            append_whole(text, ":", target->id);
        if (target->kind == BPT_TARGET_STAR && target->star) append_whole(text, "/", target->star);
    }
    return BPT_OK;
}

bpt_status bpt_pose_to_text(const bpt_pose *pose, char text[BPT_POSE_TEXT_SIZE])
{
    EXACT_FLOATS;
    TRY(pose_check(pose));
    TRY(bpt_target_to_text(&pose->target, text));
    bpt_pose own = *pose, unsaid = UNSAID;
    for (const pose_setting *each = POSE_SETTINGS; each < POSE_SETTINGS + POSE_SETTING_COUNT;
         each++) {
        if (*pose_number(&own, each) == *pose_number(&unsaid, each)) continue;
        append(text, ";", each->name);
        append(text, "=", url_numeral(*pose_number(&own, each)).text);
    }
    return BPT_OK;
}
