// Tiled's XML (TMX, TSX and TX), put into the shape of its JSON so that one reader serves both.
#ifndef THRONG_ENGINE_MAPS_TILED_XML_H
#define THRONG_ENGINE_MAPS_TILED_XML_H

#include "engine/input/json.h"

// As document_parse. Complaints about the document's fields name lines of the XML. Tiles in CSV stay text.
bool tiled_xml_parse(struct document *document, const char *name, const void *data, size_t size,
                     struct input_error *error);

#endif
