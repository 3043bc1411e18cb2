// The ground beyond walls and costs: surfaces and movement classes, gates, links and decks.
#ifndef THRONG_GROUND_H
#define THRONG_GROUND_H

#include <throng/base.h>

/// What a movement class makes of each surface. Class 0 is there from the start, and knows only surface 0.
typedef struct throng_class_def {
    int32_t movement_class;                 ///< Which one: below THRONG_MAX_CLASSES. Default 1.
    uint8_t costs[THRONG_MAX_SURFACES];     ///< Added to a cell's cost byte. THRONG_BLOCKED is a wall.
    uint8_t slowdowns[THRONG_MAX_SURFACES]; ///< Per cent of speed lost, 0 to 99. Default 0.
    uint32_t reserved[8];                   ///< Zero.
} throng_class_def;

/// Who may pass a building.
typedef struct throng_gate_def {
    throng_building_id building; ///< Any building can become a gate.
    uint64_t open_to;            ///< Bit t lets team t through. Allies get no say.
    uint32_t reserved[4];        ///< Zero.
} throng_gate_def;

/// A jump, a ladder or a portal. A route takes it if that is quicker.
typedef struct throng_link_def {
    throng_vec2 from;     ///< Where units set off.
    throng_vec2 to;       ///< Another place. They land on the free ground nearest to it, or queue for some.
    int32_t from_level;   ///< Default 0.
    int32_t to_level;     ///< Default 0.
    float seconds;        ///< That a crossing takes, 0 to 3600. Default 0.
    float reach;          ///< Cells from an end to the edge of a unit that may set off, 0 to 64. Default 1.
    uint32_t classes;     ///< Bit c lets movement class c take it. Not 0; all by default.
    bool both_ways;       ///< Default false.
    uint32_t reserved[8]; ///< Zero.
} throng_link_def;

/// The sides of a deck. Combine them with `|`.
typedef enum throng_side {
    THRONG_SIDE_LEFT = 0x1,  ///< At its least x.
    THRONG_SIDE_RIGHT = 0x2, ///< At its greatest x.
    THRONG_SIDE_TOP = 0x4,   ///< At its least y.
    THRONG_SIDE_BOTTOM = 0x8 ///< At its greatest y.
} throng_side;

/// A bridge or a rampart: ground above the map. Decks of one level that touch are one floor.
typedef struct throng_deck_def {
    throng_rect rect;     ///< Wholly on the map.
    int32_t level;        ///< From 1, the default, to one less than THRONG_MAX_LEVELS.
    uint32_t ends;        ///< The throng_side that meet the level below; the rest are walls. Default none.
    int32_t surface;      ///< Below THRONG_MAX_SURFACES. Default 0.
    uint32_t reserved[8]; ///< Zero.
} throng_deck_def;

/// All about one building.
typedef struct throng_building_state {
    throng_rect rect;           ///< Round the cells that it covers.
    const throng_vec2 *polygon; ///< Its outline, or null if that is `rect`. Valid until the world changes.
    int32_t polygon_count;      ///< Corners, or 0.
    uint64_t open_to;           ///< As in throng_gate_def.
    uint32_t reserved[8];       ///< Zero.
} throng_building_state;

/// Class 1, at no cost on surface 0 and barred from the rest.
THRONG_API throng_class_def throng_default_class_def(void);

/// A link for all classes, one way and instant, with no ends yet.
THRONG_API throng_link_def throng_default_link_def(void);

/// A deck on level 1, with no rectangle or ends yet.
THRONG_API throng_deck_def throng_default_deck_def(void);

/// Reads a movement class. Gives THRONG_INVALID_ARGUMENT for one that was never set.
THRONG_API throng_result throng_get_class(const throng_world *world, int32_t movement_class,
                                          throng_class_def *def);

/// Reads all about a building.
THRONG_API throng_result throng_get_building_state(const throng_world *world, throng_building_id building,
                                                   throng_building_state *state);

/// Reads a link as it was added.
THRONG_API throng_result throng_get_link(const throng_world *world, throng_link_id link,
                                         throng_link_def *def);

/// Reads a deck as it was added.
THRONG_API throng_result throng_get_deck(const throng_world *world, throng_deck_id deck,
                                         throng_deck_def *def);

/// Lists the links by index. Writes at most `capacity`, and returns how many there are.
THRONG_API int32_t throng_list_links(const throng_world *world, throng_link_id *links, int32_t capacity);

/// Lists the decks in the same way.
THRONG_API int32_t throng_list_decks(const throng_world *world, throng_deck_id *decks, int32_t capacity);

#endif
