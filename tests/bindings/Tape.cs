// Reads the commands that record.c wrote, and gives one again through the method for its kind.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Throng;

internal static unsafe class Tape
{
    public static List<byte[]> Records()
    {
        var records = new List<byte[]>();
        using (var tape = new BinaryReader(File.OpenRead(Environment.GetEnvironmentVariable("THRONG_TAPE"))))
            while (tape.BaseStream.Position < tape.BaseStream.Length)
                records.Add(tape.ReadBytes(tape.ReadInt32()));
        return records;
    }

    public static TOutcome GiveAgain<TOutcome>(Commander<TOutcome> commander, byte[] record, ISet<CommandKind> kinds)
    {
        Command command;
        fixed (byte* bytes = record)
        fixed (ulong* storage = new ulong[record.Length])
        {
            if (Native.throng_decode_command(bytes, (UIntPtr)record.Length, &command, storage) != Result.Ok)
                throw new InvalidDataException("The tape is damaged.");
            kinds.Add(command.Kind);
            MethodInfo method = typeof(Commander<TOutcome>).GetMethod(command.Kind.ToString());
            return (TOutcome)method.Invoke(commander, ArgumentsFor(method, command));
        }
    }

    // The member comes after the units, and its arrays after it.
    private static object[] ArgumentsFor(MethodInfo method, Command command)
    {
        var arguments = new List<object>();
        object owner = command;
        foreach (ParameterInfo parameter in method.GetParameters())
        {
            bool isSlice = parameter.ParameterType.IsGenericType;
            owner = isSlice ? owner : Field(command, parameter.Name).GetValue(command);
            arguments.Add(isSlice ? SliceOf(owner, parameter) : owner);
        }
        return arguments.ToArray();
    }

    private static object SliceOf(object owner, ParameterInfo parameter)
    {
        Type item = parameter.ParameterType.GetGenericArguments().Single();
        byte* items = PointerIn(owner, Field(owner, parameter.Name));
        FieldInfo count = Field(owner, parameter.Name.TrimEnd('s') + "Count") ?? Field(owner, "Count");
        var array = Array.CreateInstance(item, items == null ? 0 : Convert.ToInt32(count.GetValue(owner)));
        for (int i = 0; i < array.Length; i++)
            array.SetValue(Marshal.PtrToStructure((IntPtr)(items + i * Marshal.SizeOf(item)), item), i);
        return Activator.CreateInstance(parameter.ParameterType, array, 0, array.Length);
    }

    // Mono's reflection misreads pointer fields.
    private static byte* PointerIn(object owner, FieldInfo field)
    {
        GCHandle pin = GCHandle.Alloc(owner, GCHandleType.Pinned);
        long offset = Marshal.OffsetOf(owner.GetType(), field.Name).ToInt64();
        byte* value = *(byte**)((byte*)pin.AddrOfPinnedObject() + offset);
        pin.Free();
        return value;
    }

    private static FieldInfo Field(object owner, string name)
    {
        const BindingFlags anyCase = BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase;
        return owner.GetType().GetField(name, anyCase);
    }
}
