<!-- Gendarme's rules. Left out, with the reason:
  AvoidVisibleConstantField: the limits are constants in C too.
  AvoidFloatingPointEquality: Equals on a point is meant to be exact.
  DoNotSwallowErrors...: a canvas's exception is kept, and thrown once the library has returned.
  InstantiateArgumentExceptionCorrectly: it cannot follow a name that a helper is given.
  MissingExceptionConstructors: only the library's results make a ThrongException.
  UseObjectDisposedException: the handle throws it, where the rule does not look.
  CentralizePInvokes...: Native is public on purpose.
  PreferSafeHandle: a count of references would not make threads take turns, and the handle's lock does both.
-->
<gendarme>
  <ruleset name="default">
    <rules include="*" exclude="AvoidVisibleConstantFieldRule | PreferSafeHandleRule" from="Gendarme.Rules.BadPractice.dll" />
    <rules include="*" from="Gendarme.Rules.Concurrency.dll" />
    <rules include="*" exclude="AvoidFloatingPointEqualityRule" from="Gendarme.Rules.Correctness.dll" />
    <rules include="*" from="Gendarme.Rules.Exceptions.dll"
           exclude="DoNotSwallowErrorsCatchingNonSpecificExceptionsRule | InstantiateArgumentExceptionCorrectlyRule | MissingExceptionConstructorsRule | UseObjectDisposedExceptionRule" />
    <rules include="*" exclude="CentralizePInvokesIntoNativeMethodsTypeRule" from="Gendarme.Rules.Interoperability.dll" />
    <rules include="*" from="Gendarme.Rules.Portability.dll" />
  </ruleset>
</gendarme>
