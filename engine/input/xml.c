// Builds the tree from Expat's events.
#include "engine/input/xml.h"

#include "engine/support/buffer.h"

#include <expat.h>
#include <iconv.h>
#include <string.h>

struct open_element {
    struct xml_element *element, *last_child;
    size_t text_start;
};

struct builder {
    XML_Parser parser;
    struct xml *xml;
    const char *name;
    struct input_error *error;
    struct open_element open[MAX_JSON_DEPTH];
    int depth, values;
    struct buffer text; // of the open elements, the outermost first
};

bool xml_recognise(const void *data, size_t size) {
    static const char before_a_tag[] = " \t\r\n\xef\xbb\xbf\xfe\xff"; // with the zero bytes of wide encodings
    const char *bytes = data;
    size_t at = 0;
    while (at < size && memchr(before_a_tag, bytes[at], sizeof before_a_tag))
        at++;
    return at < size && bytes[at] == '<';
}

static int line_of(const struct builder *builder) {
    return (int)XML_GetCurrentLineNumber(builder->parser);
}

#define stop(builder, ...)                                                                                   \
    (input_fail((builder)->error, (builder)->name, line_of(builder), __VA_ARGS__),                           \
     (void)XML_StopParser((builder)->parser, XML_FALSE))

static struct xml_element *copy_element(struct pool *pool, const char *name, const char **attributes,
                                        int words) {
    struct xml_element *element = pool_allocate(pool, 1, sizeof *element);
    element->name = pool_copy_text(pool, name);
    element->text = "";
    element->attributes = pool_allocate(pool, words + 1, sizeof *element->attributes);
    for (int i = 0; i < words; i++)
        element->attributes[i] = pool_copy_text(pool, attributes[i]);
    return element;
}

static void adopt(struct open_element *parent, struct xml_element *child) {
    if (parent->last_child)
        parent->last_child->next = child;
    else
        parent->element->first_child = child;
    parent->last_child = child;
}

static void start_element(void *context, const char *name, const char **attributes) {
    struct builder *builder = context;
    int words = XML_GetSpecifiedAttributeCount(builder->parser);
    builder->values += 1 + words / 2;
    if (builder->depth == MAX_JSON_DEPTH)
        stop(builder, "the nesting is deeper than the limit of %d", MAX_JSON_DEPTH);
    else if (builder->values > MAX_JSON_VALUES)
        stop(builder, "there are more elements and attributes than the limit of %d", MAX_JSON_VALUES);
    if (input_failed(builder->error))
        return;
    struct xml_element *element = copy_element(&builder->xml->pool, name, attributes, words);
    element->line = line_of(builder);
    if (builder->depth == 0)
        builder->xml->root = element;
    else
        adopt(&builder->open[builder->depth - 1], element);
    builder->open[builder->depth++] = (struct open_element){element, NULL, builder->text.size};
}

static void end_element(void *context, const char *name) {
    (void)name;
    struct builder *builder = context;
    if (input_failed(builder->error))
        return;
    struct open_element *open = &builder->open[--builder->depth];
    put_u8(&builder->text, '\0');
    const char *text = (const char *)builder->text.data + open->text_start;
    if (text[strspn(text, " \t\r\n")])
        open->element->text = pool_copy_text(&builder->xml->pool, text);
    builder->text.size = open->text_start;
}

static void add_text(void *context, const char *text, int length) {
    struct builder *builder = context;
    put_bytes(&builder->text, text, (size_t)length);
}

// Old versions of Tiled name a DTD, which does no harm unread.
static void check_doctype(void *context, const char *name, const char *system_id, const char *public_id,
                          int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    struct builder *builder = context;
    if (has_declarations)
        stop(builder, "entities and other declarations in a DOCTYPE are not read; remove them");
}

static void refuse_entity(void *context, const char *name, int is_parameter) {
    (void)is_parameter;
    struct builder *builder = context;
    stop(builder, "the entity &%.40s; is not expanded; write out its text", name);
}

static int character_of_byte(iconv_t converter, char byte) {
    uint8_t wide[4];
    char *in = &byte, *out = (char *)wide;
    size_t in_size = 1, out_size = sizeof wide;
    bool converted = iconv(converter, &in, &in_size, &out, &out_size) != (size_t)-1 && out_size == 0;
    return converted ? wide[0] | wide[1] << 8 | wide[2] << 16 : -1;
}

// Expat knows Latin-1, and leaves other code pages, such as windows-1252, to its caller.
static int describe_code_page(void *context, const char *name, XML_Encoding *encoding) {
    (void)context;
    iconv_t converter = iconv_open("UTF-32LE", name);
    if ((intptr_t)converter == -1)
        return XML_STATUS_ERROR;
    for (int byte = 0; byte < LENGTH_OF(encoding->map); byte++)
        encoding->map[byte] = character_of_byte(converter, (char)byte);
    iconv_close(converter);
    return XML_STATUS_OK;
}

static void build(struct builder *builder, const char *encoding, const char *bytes, size_t size) {
    XML_Parser parser = builder->parser = allocated(XML_ParserCreate(encoding));
    XML_SetUserData(parser, builder);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetStartDoctypeDeclHandler(parser, check_doctype);
    XML_SetSkippedEntityHandler(parser, refuse_entity);
    XML_SetUnknownEncodingHandler(parser, describe_code_page, NULL);
    if (XML_Parse(parser, bytes, (int)size, XML_TRUE) != XML_STATUS_OK) {
        bool is_cut = XML_GetErrorCode(parser) == XML_ERROR_NO_ELEMENTS && builder->depth > 0;
        input_fail(builder->error, builder->name, line_of(builder), "not valid XML at column %d: %s",
                   (int)XML_GetCurrentColumnNumber(parser) + 1,
                   is_cut ? "the file is cut short" : XML_ErrorString(XML_GetErrorCode(parser)));
    }
    XML_ParserFree(parser);
}

static bool declares_code_page(const char *bytes, size_t size) {
    char declaration[128] = "";
    memcpy(declaration, bytes, size < sizeof declaration ? size : sizeof declaration - 1);
    declaration[strcspn(declaration, ">")] = '\0';
    return strstr(declaration, "encoding") && !strstr(declaration, "UTF") && !strstr(declaration, "utf");
}

bool xml_parse(struct xml *xml, const char *name, const void *data, size_t size, struct input_error *error) {
    *xml = (struct xml){0};
    struct builder builder = {.xml = xml, .name = name, .error = error};
    // A text editor that saves in another encoding leaves the declaration as it was, so the bytes come first.
    struct input_error undecoded = {0};
    char *text = text_decode(name, data, size, &undecoded);
    if (text)
        build(&builder, "UTF-8", text, strlen(text));
    else if (declares_code_page(data, size))
        build(&builder, NULL, data, size);
    else
        input_fail(error, NULL, 0, "%s", undecoded.message);
    free(text);
    free(builder.text.data);
    return !input_failed(error);
}

void xml_free(struct xml *xml) {
    pool_free(&xml->pool);
    xml->root = NULL;
}

const char *xml_attribute(const struct xml_element *element, const char *name) {
    for (const char **attribute = element->attributes; *attribute; attribute += 2)
        if (strcmp(attribute[0], name) == 0)
            return attribute[1];
    return NULL;
}
