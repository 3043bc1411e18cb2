// An element becomes an object of its attributes. A table for each kind of element says where its children
// go.
#include "engine/maps/tiled_xml.h"

#include "engine/input/xml.h"
#include "engine/maps/level.h"

#include <string.h>

struct converter {
    const char *name;
    struct input_error *error;
    bool is_infinite;
    int points; // so far
};

// Puts an element into the object that its parent became.
typedef void adder(struct converter *converter, json_t *parent, const struct xml_element *element);

// The last rule of a table has no name, and takes all other children. It may have no adder.
struct child_rule {
    const char *name;
    adder *add;
};

static void set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, allocated(value)) != 0)
        allocated(NULL);
}

static json_t *list_in(json_t *object, const char *key) {
    if (!json_is_array(json_object_get(object, key)))
        set(object, key, json_array());
    return json_object_get(object, key);
}

static void append(json_t *object, const char *key, json_t *value) {
    if (json_array_append_new(list_in(object, key), allocated(value)) != 0)
        allocated(NULL);
}

static bool holds_a_number(const char *attribute) {
    static const char *const names[] = {"x",         "y",       "width",    "height",    "rotation",
                                        "gid",       "id",      "firstgid", "tilewidth", "tileheight",
                                        "tilecount", "offsetx", "offsety"};
    for (int i = 0; i < LENGTH_OF(names); i++)
        if (strcmp(attribute, names[i]) == 0)
            return true;
    return false;
}

static json_t *value_of(struct converter *converter, const struct xml_element *element, const char *attribute,
                        const char *text) {
    double number = 0;
    if (!holds_a_number(attribute))
        return json_string(text);
    if (!parse_numbers(text, " ", &number, 1, 1e300)) {
        input_fail(converter->error, converter->name, element->line, "%s: expected a number, not \"%.40s\"",
                   attribute, text);
        number = 0;
    }
    return json_real(number);
}

static json_t *attributes_of(struct converter *converter, const struct xml_element *element) {
    json_t *object = allocated(json_object());
    for (const char **attribute = element->attributes; *attribute; attribute += 2)
        set(object, attribute[0], value_of(converter, element, attribute[0], attribute[1]));
    json_note_line(object, element->line);
    return object;
}

static void add_children(struct converter *converter, json_t *object, const struct xml_element *element,
                         const struct child_rule *rules) {
    for (const struct xml_element *child = element->first_child; child; child = child->next) {
        const struct child_rule *rule = rules;
        while (rule->name && strcmp(rule->name, child->name) != 0)
            rule++;
        if (rule->add && !input_failed(converter->error))
            rule->add(converter, object, child);
    }
}

static json_t *convert(struct converter *converter, const struct xml_element *element,
                       const struct child_rule *rules) {
    json_t *object = attributes_of(converter, element);
    add_children(converter, object, element, rules);
    return object;
}

static void copy_member(json_t *to, const char *key, const json_t *from, const char *from_key) {
    if (json_object_get(from, from_key))
        set(to, key, json_incref(json_object_get(from, from_key)));
}

static void add_attributes(struct converter *converter, json_t *parent, const struct xml_element *element) {
    set(parent, element->name, attributes_of(converter, element));
}

// Values stay text, as a property of type "string" has them, and the reader takes "true" or "3" for either.
static void add_property(struct converter *converter, json_t *owner, const struct xml_element *element) {
    json_t *property = attributes_of(converter, element);
    if (!xml_attribute(element, "value"))
        set(property, "value", json_string(element->text));
    append(owner, "properties", property);
}

static void add_properties(struct converter *converter, json_t *owner, const struct xml_element *element) {
    add_children(converter, owner, element, (struct child_rule[]){{"property", add_property}, {NULL, NULL}});
}

static void add_points(struct converter *converter, json_t *object, const struct xml_element *element) {
    const char *points = xml_attribute(element, "points");
    char *copy = copy_text(points ? points : ""), *rest = copy;
    list_in(object, element->name);
    for (const char *word; !input_failed(converter->error) && (word = next_word(&rest, " "));) {
        double xy[2];
        if (++converter->points > MAX_OUTLINE_POINTS)
            input_fail(converter->error, converter->name, element->line,
                       "the shapes have more points than the limit of %d", MAX_OUTLINE_POINTS);
        else if (parse_numbers(word, ",", xy, 2, 1e300))
            append(object, element->name, json_pack("{sfsf}", "x", xy[0], "y", xy[1]));
        else
            input_fail(converter->error, converter->name, element->line,
                       "points: expected x,y such as 8,16, not \"%.40s\"", word);
    }
    free(copy);
}

// Such as <ellipse/>.
static void add_flag(struct converter *converter, json_t *object, const struct xml_element *element) {
    (void)converter;
    set(object, element->name, json_true());
}

static const struct child_rule IN_OBJECT[] = {
    {"properties", add_properties}, {"polygon", add_points}, {"polyline", add_points}, {NULL, add_flag}};

static void add_object(struct converter *converter, json_t *layer, const struct xml_element *element) {
    append(layer, "objects", convert(converter, element, IN_OBJECT));
}

// It is kept as an object with an unknown key, so that the reader can warn of it.
static void add_unknown_object(struct converter *converter, json_t *layer,
                               const struct xml_element *element) {
    json_t *object = allocated(json_object());
    add_flag(converter, object, element);
    json_note_line(object, element->line);
    append(layer, "objects", object);
}

static void add_tile_number(struct converter *converter, json_t *owner, const struct xml_element *element) {
    const char *gid = xml_attribute(element, "gid");
    append(owner, "data", value_of(converter, element, "gid", gid ? gid : "0"));
}

static void refuse_in_data(struct converter *converter, json_t *owner, const struct xml_element *element) {
    (void)owner;
    input_fail(converter->error, converter->name, element->line, "<%.40s> has no place among a layer's tiles",
               element->name);
}

static void add_chunk(struct converter *converter, json_t *layer, const struct xml_element *element) {
    json_t *chunk =
        convert(converter, element, (struct child_rule[]){{"tile", add_tile_number}, {NULL, refuse_in_data}});
    if (!element->first_child)
        set(chunk, "data", json_string(element->text));
    append(layer, "chunks", chunk);
}

static void add_data(struct converter *converter, json_t *layer, const struct xml_element *element) {
    json_t *attributes = attributes_of(converter, element);
    copy_member(layer, "encoding", attributes, "encoding");
    copy_member(layer, "compression", attributes, "compression");
    json_decref(attributes);
    add_children(
        converter, layer, element,
        (struct child_rule[]){{"tile", add_tile_number}, {"chunk", add_chunk}, {NULL, refuse_in_data}});
    if (!element->first_child && (element->text[0] || !converter->is_infinite))
        set(layer, "data", json_string(element->text));
}

static const struct child_rule IN_OBJECT_GROUP[] = {
    {"properties", add_properties}, {"object", add_object}, {NULL, add_unknown_object}};

static void add_collision_shapes(struct converter *converter, json_t *tile,
                                 const struct xml_element *element) {
    set(tile, "objectgroup", convert(converter, element, IN_OBJECT_GROUP));
}

static void add_image(struct converter *converter, json_t *owner, const struct xml_element *element) {
    json_t *image = attributes_of(converter, element);
    copy_member(owner, "imagewidth", image, "width");
    copy_member(owner, "imageheight", image, "height");
    json_decref(image);
}

static void add_tile(struct converter *converter, json_t *tileset, const struct xml_element *element) {
    static const struct child_rule rules[] = {{"properties", add_properties},
                                              {"image", add_image},
                                              {"objectgroup", add_collision_shapes},
                                              {NULL, NULL}};
    append(tileset, "tiles", convert(converter, element, rules));
}

static const struct child_rule IN_TILESET[] = {
    {"tile", add_tile}, {"tileoffset", add_attributes}, {"grid", add_attributes}, {NULL, NULL}};

static void add_tileset(struct converter *converter, json_t *map, const struct xml_element *element) {
    append(map, "tilesets", convert(converter, element, IN_TILESET));
}

static json_t *add_layer(json_t *group, json_t *layer, const char *type) {
    set(layer, "type", json_string(type));
    append(group, "layers", layer);
    return layer;
}

static void add_tile_layer(struct converter *converter, json_t *group, const struct xml_element *element) {
    static const struct child_rule rules[] = {
        {"properties", add_properties}, {"data", add_data}, {NULL, refuse_in_data}};
    json_t *layer = add_layer(group, convert(converter, element, rules), "tilelayer");
    if (!json_object_get(layer, "data")) // an empty layer of an infinite map has no chunks either
        list_in(layer, "chunks");
}

static void add_object_layer(struct converter *converter, json_t *group, const struct xml_element *element) {
    add_layer(group, convert(converter, element, IN_OBJECT_GROUP), "objectgroup");
}

// An image layer, or whatever else has a name as layers do.
static void add_other_layer(struct converter *converter, json_t *group, const struct xml_element *element) {
    if (xml_attribute(element, "name"))
        add_layer(group, attributes_of(converter, element), element->name);
}

static adder add_group;

static const struct child_rule IN_GROUP[] = {{"properties", add_properties},    {"tileset", add_tileset},
                                             {"layer", add_tile_layer},         {"group", add_group},
                                             {"objectgroup", add_object_layer}, {NULL, add_other_layer}};

static void add_group(struct converter *converter, json_t *group, const struct xml_element *element) {
    add_layer(group, convert(converter, element, IN_GROUP), "group");
}

static void add_own_tileset(struct converter *converter, json_t *template,
                            const struct xml_element *element) {
    set(template, "tileset", convert(converter, element, IN_TILESET));
}

static void add_own_object(struct converter *converter, json_t *template, const struct xml_element *element) {
    set(template, "object", convert(converter, element, IN_OBJECT));
}

static const struct child_rule IN_TEMPLATE[] = {
    {"tileset", add_own_tileset}, {"object", add_own_object}, {NULL, NULL}};

static json_t *convert_root(const char *name, const struct xml_element *root, struct input_error *error) {
    const struct child_rule *rules = strcmp(root->name, "map") == 0        ? IN_GROUP
                                     : strcmp(root->name, "tileset") == 0  ? IN_TILESET
                                     : strcmp(root->name, "template") == 0 ? IN_TEMPLATE
                                                                           : NULL;
    if (!rules) {
        input_fail(error, name, root->line, "this XML is not Tiled's: it opens with <%.40s>, not <map>%s",
                   root->name, strcmp(root->name, "level") == 0 ? "; of Ogmo, only version 3 is read" : "");
        return NULL;
    }
    const char *infinite = xml_attribute(root, "infinite");
    struct converter converter = {name, error, infinite && strcmp(infinite, "0") != 0, 0};
    json_t *object = convert(&converter, root, rules);
    set(object, "type", json_string(root->name));
    if (rules == IN_GROUP)
        list_in(object, "layers");
    return object;
}

bool tiled_xml_parse(struct document *document, const char *name, const void *data, size_t size,
                     struct input_error *error) {
    *document = (struct document){.name = name, .error = error};
    struct xml xml;
    if (xml_parse(&xml, name, data, size, error))
        document->root = convert_root(name, xml.root, error);
    xml_free(&xml);
    if (!document_ok(document))
        document_free(document);
    return document->root != NULL;
}
