// The colours of debug drawing, which the viewer's legends and teams share: the Okabe-Ito set, brightened for
// a dark ground, which stays distinct under the common kinds of colour blindness.
#ifndef THRONG_INSPECT_INKS_H
#define THRONG_INSPECT_INKS_H

// Initialisers of red, green, blue and opacity, so that tables can hold them.
// clang-format off
#define INK_NONE        {0, 0, 0, 0}
#define INK_WHITE       {255, 255, 255, 255}
#define INK_SKY         {86, 180, 233, 255}
#define INK_ORANGE      {245, 166, 35, 255}
#define INK_GREEN       {20, 190, 140, 255}
#define INK_PINK        {224, 130, 184, 255}
#define INK_YELLOW      {240, 228, 66, 255}
#define INK_BLUE        {50, 110, 235, 255}
#define INK_VERMILION   {240, 84, 40, 255}
#define INK_SILVER      {205, 212, 224, 255}
#define INK_VIOLET      {140, 110, 240, 255}
#define INK_FAINT       {142, 154, 175, 255}
#define INK_VOID        {11, 14, 20, 255}
// clang-format on

#endif
