using System;

namespace Throng
{
    /// <summary>
    /// A map with its units and their orders. Threads may share one, and take turns at it. Steps, commands and
    /// queries make no garbage: what they read goes into arrays that the caller keeps.
    /// </summary>
    public sealed unsafe partial class World : Commander<Receipt>, IDisposable
    {
        private readonly Handle handle;
        private ulong[] storage = Array.Empty<ulong>(); // for the arrays of a decoded command

        /// <summary>Makes a world from a snapshot.</summary>
        public World(Slice<byte> snapshot, Host? host = null)
        {
            IntPtr world;
            Host chosen = host ?? Host.Default;
            fixed (byte* bytes = snapshot.Items)
            {
                var size = (UIntPtr)snapshot.Count;
                byte* first = bytes + snapshot.Start;
                ThrongException.Check(Native.throng_create_world_from_snapshot(&chosen, first, size, &world));
            }
            handle = new Handle(world);
        }

        /// <summary>Steps taken so far.</summary>
        public long Tick => GetWorldInfo().Tick;

        /// <summary>Frees the world now. Any later use of it throws ObjectDisposedException.</summary>
        public void Dispose()
        {
            lock (handle)
                handle.Dispose();
        }

        /// <summary>Advances the world by one tick.</summary>
        public void Step()
        {
            lock (handle)
                ThrongException.Check(Native.throng_step(handle.WorldToChange));
        }

        /// <summary>Adds units, and writes their ids.</summary>
        public Receipt Spawn(SpawnDef spawn, Slice<UnitId> ids, Slice<Vec2> points = default(Slice<Vec2>))
        {
            Arguments.Room(ids.Count, points.Count > 0 ? points.Count : spawn.Count, nameof(ids));
            lock (handle)
            {
                Receipt receipt = base.Spawn(spawn, points);
                fixed (UnitId* target = ids.Items)
                    Arguments.Copy(receipt.Units, receipt.UnitCount, target + ids.Start, ids.Count, sizeof(UnitId));
                return receipt;
            }
        }

        /// <summary>Carries out a command from a <see cref="CommandEncoder"/>.</summary>
        public Receipt Apply(Slice<byte> encoded)
        {
            lock (handle)
            {
                int words = encoded.Count / sizeof(ulong) + 1;
                if (storage.Length < words)
                    storage = new ulong[2 * words];
                fixed (byte* bytes = encoded.Items)
                fixed (ulong* arrays = storage)
                {
                    Command command;
                    var size = (UIntPtr)encoded.Count;
                    ThrongException.Check(Native.throng_decode_command(bytes + encoded.Start, size, &command, arrays));
                    return Submit(&command);
                }
            }
        }

        /// <summary>Writes the events of the last step, as far as they fit, and returns how many there are.</summary>
        public int GetEvents(Slice<Event> events)
        {
            lock (handle)
            {
                Events view = Native.throng_get_events(handle.World);
                fixed (Event* target = events.Items)
                    Arguments.Copy(view.Items, view.Count, target + events.Start, events.Count, sizeof(Event));
                return view.Count;
            }
        }

        /// <summary>The whole state, as bytes that are the same on every machine.</summary>
        public byte[] Snapshot()
        {
            lock (handle)
            {
                var bytes = new byte[Snapshot(default(Slice<byte>))];
                Snapshot(bytes);
                return bytes;
            }
        }

        /// <summary>Returns the size of a snapshot, and writes it if it fits.</summary>
        public int Snapshot(Slice<byte> buffer)
        {
            UIntPtr size;
            Result result;
            fixed (byte* bytes = buffer.Items)
                lock (handle)
                    result = Native.throng_snapshot(handle.World, bytes + buffer.Start, (UIntPtr)buffer.Count, &size);
            if (result != Result.BufferTooSmall)
                ThrongException.Check(result);
            return checked((int)size.ToUInt64());
        }

        /// <summary>Replaces the state with a snapshot of any world. On an error the world is as it was.</summary>
        public void Restore(Slice<byte> snapshot)
        {
            var size = (UIntPtr)snapshot.Count;
            fixed (byte* bytes = snapshot.Items)
                lock (handle)
                    ThrongException.Check(Native.throng_restore(handle.WorldToChange, bytes + snapshot.Start, size));
        }

        /// <summary>Keeps the state in memory, cheaply enough for every tick.</summary>
        public RestorePoint KeepRestorePoint()
        {
            RestorePoint point;
            lock (handle)
                ThrongException.Check(Native.throng_keep_restore_point(handle.WorldToChange, &point));
            return point;
        }

        /// <summary>Returns to a point, which stays kept, and drops the later ones. On an error all is as it was.</summary>
        public void RollBack(RestorePoint point)
        {
            lock (handle)
                ThrongException.Check(Native.throng_roll_back(handle.WorldToChange, point));
        }

        /// <summary>Gives whether it was still kept.</summary>
        public bool DropRestorePoint(RestorePoint point)
        {
            lock (handle)
                return ThrongException.CheckUnlessStale(Native.throng_drop_restore_point(handle.WorldToChange, point));
        }

        /// <summary>Draws overlays. The canvas may query the world, but not change it.</summary>
        public void DrawDebug(DebugDraw options, IDebugCanvas canvas)
        {
            if (canvas == null)
                throw new ArgumentNullException(nameof(canvas));
            lock (handle)
                DebugRelay.Draw(handle, options, canvas);
        }

        internal override Receipt Submit(Command* command)
        {
            Receipt receipt = default(Receipt);
            Result result;
            lock (handle)
                result = Native.throng_apply(handle.WorldToChange, command, &receipt);
            ThrongException.Check(result, receipt.Problem);
            return receipt;
        }
    }
}
