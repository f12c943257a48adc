// Checks and conversions that the generated methods share.
using System;
using System.Text;

namespace Bpt
{
    /// <summary>The calls that belong to no object: versions, names and the model's laws.</summary>
    public static partial class Library
    {
        /// <summary>The runtime looks for libbpt.so, libbpt.dylib or bpt.dll.</summary>
        internal const string Name = "bpt";
    }

    public partial struct Double3
    {
        /// <summary>A position or a direction.</summary>
        public Double3(double x, double y, double z) : this()
        {
            this[0] = x;
            this[1] = y;
            this[2] = z;
        }
    }

    static unsafe class Marshalling
    {
        internal static string Text(byte* text)
        {
            if (text == null) return null;
            var length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        internal static byte[] Utf8(string text, string name)
        {
            if (text == null) throw new ArgumentNullException(name);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("it holds a null character",
                name);
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        internal static int Index(int index, int length)
        {
            if (index < 0 || index >= length) throw new IndexOutOfRangeException();
            return index;
        }

        // A double, since the product of a picture's sides may overflow any integer.
        internal static void Require(int length, double needed, string name)
        {
            if (length < needed)
                throw new ArgumentException($"it has {length} items, and needs {needed}", name);
        }
    }
}
