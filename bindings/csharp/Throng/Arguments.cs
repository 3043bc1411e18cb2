using System;

namespace Throng
{
    // The checks of length that the library cannot make, since it is given only pointers.
    internal static unsafe class Arguments
    {
        public static int Index(int index, int length)
        {
            if (index < 0 || index >= length)
                throw new ArgumentOutOfRangeException(nameof(index));
            return index;
        }

        public static void Room(int room, int needed, string name)
        {
            if (room < needed)
                throw new ArgumentException($"It must have room for {needed} entries.", name);
        }

        public static void Grid(int count, int width, int height, string name)
        {
            if (count != 0 && count != (long)width * height)
                throw new ArgumentException($"It must have an entry for each of {width} by {height} cells.", name);
        }

        // An array that is empty was not asked for.
        public static int Least(int capacity, int count) => count > 0 ? Math.Min(capacity, count) : capacity;

        // Copies as many items as fit.
        public static void Copy(void* source, int count, void* target, int room, int itemSize)
        {
            if (source != null && target != null)
                Buffer.MemoryCopy(source, target, (long)room * itemSize, (long)Math.Min(count, room) * itemSize);
        }
    }
}
