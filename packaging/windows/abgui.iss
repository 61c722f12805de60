; The installer for Windows. Built by: python3 packaging/build.py setup

[Setup]
AppId=abgui
AppName=abgui
AppVersion={#Version}
DefaultDirName={autopf}\abgui
DisableProgramGroupPage=yes
; A school's computers seldom give administrator's rights.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={app}\abgui-window.exe
SourceDir=..\..\dist
OutputDir=.
OutputBaseFilename=abgui-{#Version}-setup
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "fr"; MessagesFile: "compiler:Languages\French.isl"

[CustomMessages]
en.GameTree=Game tree
fr.GameTree=Arbre de jeu

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "abgui\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\abgui"; Filename: "{app}\abgui-window.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.abtree"; ValueType: string; ValueData: "abgui.tree"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\abgui.tree"; ValueType: string; ValueData: "{cm:GameTree}"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\abgui.tree\DefaultIcon"; ValueType: string; ValueData: "{app}\abgui-window.exe,0"
Root: HKA; Subkey: "Software\Classes\abgui.tree\shell\open\command"; ValueType: string; ValueData: """{app}\abgui-window.exe"" ""%1"""

[Run]
Filename: "{app}\abgui-window.exe"; Description: "{cm:LaunchProgram,abgui}"; Flags: nowait postinstall skipifsilent
