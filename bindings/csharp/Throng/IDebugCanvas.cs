namespace Throng
{
    /// <summary>Draws overlays. Places and radii are in cells, widths in pixels, and colours are 0xAARRGGBB.</summary>
    public interface IDebugCanvas
    {
        /// <summary>A line.</summary>
        void DrawSegment(Vec2 from, Vec2 to, float width, uint colour);

        /// <summary>The outline of a circle.</summary>
        void DrawCircle(Vec2 centre, float radius, float width, uint colour);

        /// <summary>A filled circle.</summary>
        void DrawDisc(Vec2 centre, float radius, uint colour);

        /// <summary>A filled triangle, wound either way.</summary>
        void DrawTriangle(Vec2 a, Vec2 b, Vec2 c, uint colour);

        /// <summary>A filled rectangle.</summary>
        void DrawArea(Area area, uint colour);

        /// <summary>Colours, row by row, to stretch over an area. The array may be longer, and is used again.</summary>
        void DrawImage(Area area, uint[] colours, int width, int height);
    }
}
