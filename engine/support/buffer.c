#include "engine/support/buffer.h"

#include "engine/support/list.h"

#include <jansson.h>
#include <string.h>

uint8_t *buffer_extend(struct buffer *buffer, size_t size) {
    if (!buffer->data || size > buffer->capacity - buffer->size) {
        buffer->capacity = buffer->size + buffer->size / 2 + size + 1;
        buffer->data = allocated(realloc(buffer->data, buffer->capacity));
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void put_bytes(struct buffer *buffer, const void *bytes, size_t size) {
    if (size > 0)
        memcpy(buffer_extend(buffer, size), bytes, size);
}

static void put_number(struct buffer *buffer, uint64_t value, size_t size) {
    uint8_t *bytes = buffer_extend(buffer, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

void put_u8(struct buffer *buffer, uint8_t value) {
    put_number(buffer, value, sizeof value);
}

void put_u32(struct buffer *buffer, uint32_t value) {
    put_number(buffer, value, sizeof value);
}

void put_u64(struct buffer *buffer, uint64_t value) {
    put_number(buffer, value, sizeof value);
}

void put_text(struct buffer *buffer, const char *text) {
    size_t size = strlen(text) + 1;
    put_u32(buffer, (uint32_t)size);
    put_bytes(buffer, text, size);
}

bool cursor_require(struct cursor *cursor, bool condition) {
    cursor->failed |= !condition;
    return !cursor->failed;
}

const uint8_t *take_bytes(struct cursor *cursor, size_t size) {
    if (!cursor_require(cursor, cursor->data && size <= cursor->size - cursor->at))
        return NULL;
    cursor->at += size;
    return cursor->data + cursor->at - size;
}

static uint64_t take_number(struct cursor *cursor, size_t size) {
    const uint8_t *bytes = take_bytes(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << (8 * i);
    return value;
}

uint8_t take_u8(struct cursor *cursor) {
    return (uint8_t)take_number(cursor, sizeof(uint8_t));
}

uint32_t take_u32(struct cursor *cursor) {
    return (uint32_t)take_number(cursor, sizeof(uint32_t));
}

uint64_t take_u64(struct cursor *cursor) {
    return take_number(cursor, sizeof(uint64_t));
}

bool is_utf8(const char *text) {
    json_t *string = text[0] ? json_string(text) : json_null();
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

const char *take_text(struct cursor *cursor) {
    size_t size = take_u32(cursor);
    const char *text = (const char *)take_bytes(cursor, size);
    bool valid = text && strnlen(text, size) + 1 == size && is_utf8(text);
    return cursor_require(cursor, valid) ? text : "";
}

void put_tag(struct buffer *buffer, const char *tag) {
    put_bytes(buffer, tag, strlen(tag));
}

bool take_tag(struct cursor *cursor, const char *tag) {
    struct cursor ahead = *cursor;
    const uint8_t *bytes = take_bytes(&ahead, strlen(tag));
    bool found = bytes && memcmp(bytes, tag, strlen(tag)) == 0;
    if (found)
        *cursor = ahead;
    return found;
}
