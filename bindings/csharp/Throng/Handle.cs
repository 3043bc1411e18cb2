using System;

namespace Throng
{
    // Owns a native world. Lock it round every use: that makes threads take turns, and keeps the finaliser off.
    internal sealed unsafe class Handle : IDisposable
    {
        private IntPtr world, pathfinder;

        public Handle(IntPtr world)
        {
            this.world = world;
        }

        ~Handle()
        {
            Destroy();
        }

        // Whether the library is waiting for a canvas to return.
        public bool Drawing { get; set; }

        public IntPtr World => world != IntPtr.Zero ? world : throw new ObjectDisposedException(nameof(World));

        public IntPtr WorldToChange
        {
            get
            {
                RefuseWhileDrawing();
                return World;
            }
        }

        public IntPtr Pathfinder
        {
            get
            {
                IntPtr made = pathfinder;
                if (made == IntPtr.Zero)
                    ThrongException.Check(Native.throng_create_pathfinder(World, &made));
                return pathfinder = made;
            }
        }

        public void Dispose()
        {
            RefuseWhileDrawing();
            Destroy();
            GC.SuppressFinalize(this);
        }

        private void RefuseWhileDrawing()
        {
            if (Drawing)
                throw new InvalidOperationException("A world cannot be changed while it is being drawn.");
        }

        private void Destroy()
        {
            Native.throng_destroy_pathfinder(pathfinder);
            Native.throng_destroy_world(world);
            world = pathfinder = IntPtr.Zero;
        }
    }
}
