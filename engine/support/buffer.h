// Little-endian fields, put into a buffer that grows and taken from bytes that may be cut short.
#ifndef THRONG_ENGINE_SUPPORT_BUFFER_H
#define THRONG_ENGINE_SUPPORT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// All zero is empty. Free it with free(buffer.data).
struct buffer {
    uint8_t *data;
    size_t size, capacity;
};

// Makes the buffer longer, and gives the new bytes to fill.
uint8_t *buffer_extend(struct buffer *buffer, size_t size);

void put_bytes(struct buffer *buffer, const void *bytes, size_t size);
void put_u8(struct buffer *buffer, uint8_t value);
void put_u32(struct buffer *buffer, uint32_t value);
void put_u64(struct buffer *buffer, uint64_t value);

// Its size, then its bytes with their closing zero.
void put_text(struct buffer *buffer, const char *text);

// Its letters alone. It opens a section that may be left out.
void put_tag(struct buffer *buffer, const char *tag);

// Once it has failed, every number reads as 0 and every text as "".
struct cursor {
    const uint8_t *data;
    size_t size, at;
    bool failed;
};

// Fails the cursor unless the condition holds. Gives whether all is still well.
bool cursor_require(struct cursor *cursor, bool condition);

// Null if there are not that many.
const uint8_t *take_bytes(struct cursor *cursor, size_t size);
uint8_t take_u8(struct cursor *cursor);
uint32_t take_u32(struct cursor *cursor);
uint64_t take_u64(struct cursor *cursor);

// Takes the tag if it comes next, and gives whether it did.
bool take_tag(struct cursor *cursor, const char *tag);

bool is_utf8(const char *text);

// Valid UTF-8, pointing into the cursor's bytes.
const char *take_text(struct cursor *cursor);

#endif
