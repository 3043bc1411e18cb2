using System;

namespace Throng
{
    /// <summary>An array, or a part of one. An array converts to it, and null is empty.</summary>
    public struct Slice<T>
        where T : struct
    {
        internal readonly T[] Items;
        internal readonly int Start;

        /// <summary>Takes <paramref name="count"/> items from <paramref name="start"/> on.</summary>
        public Slice(T[] items, int start, int count)
        {
            if (items == null)
                throw new ArgumentNullException(nameof(items));
            if (start < 0 || count < 0 || count > items.Length - start)
                throw new ArgumentOutOfRangeException(nameof(count), "The slice must lie within the array.");
            // The library takes any pointer but null as given, so an empty slice must pin nothing.
            Items = count > 0 ? items : null;
            Start = count > 0 ? start : 0;
            Count = count;
        }

        /// <summary>How many items it has.</summary>
        public int Count { get; }

        /// <summary>Takes all of an array.</summary>
        public static implicit operator Slice<T>(T[] items)
        {
            return items == null ? default(Slice<T>) : new Slice<T>(items, 0, items.Length);
        }

        /// <summary>Takes the same items.</summary>
        public static implicit operator Slice<T>(ArraySegment<T> segment)
        {
            return new Slice<T>(segment.Array ?? Array.Empty<T>(), segment.Offset, segment.Count);
        }
    }
}
