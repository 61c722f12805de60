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
ChangesEnvironment=yes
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
en.ExerciseSheet=Exercise sheet
fr.ExerciseSheet=Sujet de TD ou examen
en.AddToPath=Make the abgui command available in terminals (PATH)
fr.AddToPath=Rendre la commande abgui disponible dans les terminaux (PATH)

[Tasks]
Name: "path"; Description: "{cm:AddToPath}"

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
Root: HKA; Subkey: "Software\Classes\.absheet"; ValueType: string; ValueData: "abgui.sheet"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\abgui.sheet"; ValueType: string; ValueData: "{cm:ExerciseSheet}"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\abgui.sheet\DefaultIcon"; ValueType: string; ValueData: "{app}\abgui-window.exe,0"
Root: HKA; Subkey: "Software\Classes\abgui.sheet\shell\open\command"; ValueType: string; ValueData: """{app}\abgui-window.exe"" ""%1"""

[Run]
Filename: "{app}\abgui-window.exe"; Description: "{cm:LaunchProgram,abgui}"; Flags: nowait postinstall skipifsilent

[Code]
function EnvironmentKey: String;
begin
  if IsAdminInstallMode then
    Result := 'SYSTEM\CurrentControlSet\Control\Session Manager\Environment'
  else
    Result := 'Environment';
end;

// Adds the app's folder to the PATH, or takes it off. The rest of the PATH stays as it is.
procedure SetOnPath(Wanted: Boolean);
var
  Folders, Own: String;
  Place: Integer;
begin
  Folders := '';
  // A PATH that is there but cannot be read must not be replaced.
  if RegValueExists(HKA, EnvironmentKey, 'Path') then
    if not RegQueryStringValue(HKA, EnvironmentKey, 'Path', Folders) then
      Exit;
  Own := ExpandConstant('{app}');
  Place := Pos(';' + AnsiUppercase(Own) + ';', ';' + AnsiUppercase(Folders) + ';');
  if Wanted = (Place > 0) then
    Exit;
  if Wanted and (Folders = '') then
    Folders := Own
  else if Wanted then
    Folders := Folders + ';' + Own
  else if Place = 1 then
    Delete(Folders, 1, Length(Own) + 1)
  else
    Delete(Folders, Place - 1, Length(Own) + 1);
  RegWriteExpandStringValue(HKA, EnvironmentKey, 'Path', Folders);
end;

procedure CurStepChanged(CurStep: TSetupStep);
begin
  if CurStep = ssPostInstall then
    SetOnPath(WizardIsTaskSelected('path'));
end;

procedure CurUninstallStepChanged(CurUninstallStep: TUninstallStep);
begin
  if CurUninstallStep = usPostUninstall then
    SetOnPath(False);
end;
