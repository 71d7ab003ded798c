// Runs every static method of the test classes, from the top of the checkout. There is no test framework, so no package is needed.
using System;
using System.Linq;
using System.Reflection;

internal static class Program
{
    internal static void Expect(bool fact, string what)
    {
        if (!fact)
        {
            throw new InvalidOperationException("expected: " + what);
        }
    }

    private static void Main()
    {
        foreach (MethodInfo test in new[] { typeof(LibraryTests), typeof(ComponentTests) }.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)))
        {
            test.Invoke(null, null);
            Console.WriteLine("ok: " + test.Name);
        }
    }
}
