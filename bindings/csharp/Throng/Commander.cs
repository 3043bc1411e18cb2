using System;

namespace Throng
{
    /// <summary>Has a method for each kind of command. A definition's arrays follow it as arguments.</summary>
    public abstract unsafe partial class Commander<TOutcome>
    {
        internal Commander()
        {
        }

        /// <summary>Sends units to a point.</summary>
        public TOutcome Move(Slice<UnitId> units, Vec2 to)
        {
            return Order(units, new OrderDef { Kind = OrderKind.Move, To = to });
        }

        /// <summary>Sends units to a point, fighting every enemy that comes into sight.</summary>
        public TOutcome AttackMove(Slice<UnitId> units, Vec2 to)
        {
            return Order(units, new OrderDef { Kind = OrderKind.AttackMove, To = to });
        }

        internal abstract TOutcome Submit(Command* command);
    }

    /// <summary>Gives each command as bytes, for <see cref="World.Apply"/> on this machine or another.</summary>
    public sealed unsafe class CommandEncoder : Commander<byte[]>
    {
        internal override byte[] Submit(Command* command)
        {
            UIntPtr size;
            Result result = Native.throng_encode_command(command, null, UIntPtr.Zero, &size);
            if (result != Result.BufferTooSmall)
                ThrongException.Check(result);
            var bytes = new byte[size.ToUInt64()];
            fixed (byte* buffer = bytes)
                ThrongException.Check(Native.throng_encode_command(command, buffer, size, &size));
            return bytes;
        }
    }
}
