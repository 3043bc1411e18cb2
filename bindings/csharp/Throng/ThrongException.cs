using System;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>The library refused. The world is still valid.</summary>
    public sealed unsafe class ThrongException : Exception
    {
        private ThrongException(Result result, string message)
            : base(message)
        {
            Result = result;
        }

        /// <summary>The kind of fault.</summary>
        public Result Result { get; }

        internal static void Check(Result result, byte* problem = null)
        {
            if (result == Result.Ok)
                return;
            string advice = Text(Native.throng_result_message(result));
            throw new ThrongException(result, problem == null ? advice : $"{Text(problem)} ({advice})");
        }

        internal static bool CheckUnlessStale(Result result)
        {
            if (result != Result.StaleId)
                Check(result);
            return result == Result.Ok;
        }

        private static string Text(byte* text) => Marshal.PtrToStringAnsi((IntPtr)text);
    }
}
