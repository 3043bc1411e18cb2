using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Throng
{
    // Passes the library's callbacks on to a canvas. They are static, as ahead-of-time compilers need.
    internal static unsafe class DebugRelay
    {
        private static readonly Native.throng_debug_draw_draw_segment Segment = OnSegment;
        private static readonly Native.throng_debug_draw_draw_circle Circle = OnCircle;
        private static readonly Native.throng_debug_draw_draw_disc Disc = OnDisc;
        private static readonly Native.throng_debug_draw_draw_triangle Triangle = OnTriangle;
        private static readonly Native.throng_debug_draw_draw_area Rectangle = OnArea;
        private static readonly Native.throng_debug_draw_draw_image Image = OnImage;

        [ThreadStatic]
        private static IDebugCanvas canvas;

        // An exception must not unwind through the library, so it waits here, and the rest is not drawn.
        [ThreadStatic]
        private static Exception failure;

        [ThreadStatic]
        private static uint[] pixels;

        public static void Draw(Handle handle, DebugDraw options, IDebugCanvas target)
        {
            IntPtr world = handle.World;
            if (canvas != null)
                throw new InvalidOperationException("A canvas cannot start another drawing.");
            options.DrawSegment = AddressOf(Segment);
            options.DrawCircle = AddressOf(Circle);
            options.DrawDisc = AddressOf(Disc);
            options.DrawTriangle = AddressOf(Triangle);
            options.DrawArea = AddressOf(Rectangle);
            options.DrawImage = AddressOf(Image);
            canvas = target;
            failure = null;
            handle.Drawing = true;
            Result result = Native.throng_draw_debug(world, &options);
            handle.Drawing = false;
            canvas = null;
            if (failure != null)
                ExceptionDispatchInfo.Capture(failure).Throw();
            ThrongException.Check(result);
        }

        private static void* AddressOf<T>(T callback) => (void*)Marshal.GetFunctionPointerForDelegate(callback);

        // The lambdas that are given to this capture nothing, and so make no garbage.
        private static void Relay(Shape shape, Action<Shape> draw)
        {
            try
            {
                if (failure == null)
                    draw(shape);
            }
            catch (Exception error)
            {
                failure = error;
            }
        }

        [MonoPInvokeCallback(typeof(Native.throng_debug_draw_draw_segment))]
        private static void OnSegment(void* context, Vec2 from, Vec2 to, float width, uint colour)
        {
            var shape = new Shape { A = from, B = to, Width = width, Colour = colour };
            Relay(shape, s => canvas.DrawSegment(s.A, s.B, s.Width, s.Colour));
        }

        [MonoPInvokeCallback(typeof(Native.throng_debug_draw_draw_circle))]
        private static void OnCircle(void* context, Vec2 centre, float radius, float width, uint colour)
        {
            var shape = new Shape { A = centre, Radius = radius, Width = width, Colour = colour };
            Relay(shape, s => canvas.DrawCircle(s.A, s.Radius, s.Width, s.Colour));
        }

        [MonoPInvokeCallback(typeof(Native.throng_debug_draw_draw_disc))]
        private static void OnDisc(void* context, Vec2 centre, float radius, uint colour)
        {
            var shape = new Shape { A = centre, Radius = radius, Colour = colour };
            Relay(shape, s => canvas.DrawDisc(s.A, s.Radius, s.Colour));
        }

        [MonoPInvokeCallback(typeof(Native.throng_debug_draw_draw_triangle))]
        private static void OnTriangle(void* context, Vec2 a, Vec2 b, Vec2 c, uint colour)
        {
            var shape = new Shape { A = a, B = b, C = c, Colour = colour };
            Relay(shape, s => canvas.DrawTriangle(s.A, s.B, s.C, s.Colour));
        }

        [MonoPInvokeCallback(typeof(Native.throng_debug_draw_draw_area))]
        private static void OnArea(void* context, Area area, uint colour)
        {
            var shape = new Shape { Area = area, Colour = colour };
            Relay(shape, s => canvas.DrawArea(s.Area, s.Colour));
        }

        [MonoPInvokeCallback(typeof(Native.throng_debug_draw_draw_image))]
        private static void OnImage(void* context, Area area, uint* colours, int width, int height)
        {
            var shape = new Shape { Area = area, Colours = colours, Columns = width, Rows = height };
            Relay(shape, s => DrawImage(s));
        }

        private static void DrawImage(Shape image)
        {
            int count = image.Columns * image.Rows;
            if (pixels == null || pixels.Length < count)
                pixels = new uint[count];
            fixed (uint* target = pixels)
                Arguments.Copy(image.Colours, count, target, count, sizeof(uint));
            canvas.DrawImage(image.Area, pixels, image.Columns, image.Rows);
        }

        private struct Shape
        {
            public Vec2 A, B, C;
            public Area Area;
            public float Radius, Width;
            public uint Colour;
            public uint* Colours;
            public int Columns, Rows;
        }

        // Unity knows this attribute by its name.
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type)
            {
                Type = type;
            }

            public Type Type { get; }
        }
    }
}
