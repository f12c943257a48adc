/* Setting a config from a JSON object. */
#include "config/config.h"
#include "config/typed_text.h"
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "json/parse.h"

#include <bpt/json.h>
#include <string.h>

/* JSON tools round a large number as they pass it on, so a bare seed is held to a double's rule. */
static bpt_status set_text(bpt_config *config, const bpt_parameter *parameter, const char *text)
{
    TRY(bpt_config_set(config, parameter->name, text));
    if (parameter->type != BPT_PARAMETER_SEED || text[0] != JSON_NUMBER_MARK) return BPT_OK;
    return bpt_config_set_number(config, parameter->name, (double)config->values.seed);
}

static bpt_status set_member(bpt_config *config, const bpt_parameter *parameter,
                             const cJSON *member)
{
    const char *name = parameter->name;
    if (json_is(member, cJSON_String)) return set_text(config, parameter, member->valuestring);
    if (json_is(member, cJSON_True)) return bpt_config_set(config, name, "true");
    if (json_is(member, cJSON_False)) return bpt_config_set(config, name, "false");
    if (!json_is(member, cJSON_NULL))
        return FAIL(BPT_ERROR_ARGUMENT, "%s needs one value, not %s", name,
                    json_is(member, cJSON_Array) ? "a list" : "an object");
    if (strcmp(parameter->default_text, "auto") == 0) return bpt_config_set(config, name, "auto");
    return FAIL(BPT_ERROR_ARGUMENT, "%s is null; leave it out to keep its default", name);
}

static const cJSON *member_named(const cJSON *object, const char *name)
{
    const cJSON *member = json_is(object, cJSON_Object) ? object->child : NULL;
    while (member && !word_is(word_of(member->string), name)) member = member->next;
    return member;
}

/* Keys are compared by the parameter that they name, so "level" and "Level" collide too. The
 * search is short, since the first key that is unknown or repeated ends the reading. */
static bpt_status check_first_use(const cJSON *object, const cJSON *member,
                                  const bpt_parameter *parameter)
{
    for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next) {
        const bpt_parameter *named = NULL;
        TRY(bpt_parameter_find(earlier->string, &named));
        if (named == parameter)
            return FAIL(BPT_ERROR_ARGUMENT, "duplicate key: %s is given twice", parameter->name);
    }
    return BPT_OK;
}

static bpt_status set_members(bpt_config *config, const cJSON *object)
{
    if (member_named(object, "digest") && member_named(object, "config"))
        object = member_named(object, "config");
    if (!json_is(object, cJSON_Object))
        return FAIL(BPT_ERROR_ARGUMENT, "a config is a JSON object, such as {\"level\": 28}");

    for (const cJSON *member = object->child; member; member = member->next) {
        const bpt_parameter *parameter = NULL;
        TRY(bpt_parameter_find(member->string, &parameter));
        TRY(check_first_use(object, member, parameter));
        TRY(set_member(config, parameter, member));
    }
    return BPT_OK;
}

bpt_status bpt_config_from_json(bpt_config *config, const char *text, size_t length)
{
    EXACT_FLOATS;
    REQUIRE(config);
    REQUIRE(text);
    cJSON *tree = NULL;
    TRY(json_parse(text, length, &tree));

    bpt_config draft = *config;
    const bpt_status status = set_members(&draft, tree);
    cJSON_Delete(tree);
    if (status == BPT_OK) *config = draft;
    return status;
}
