; The Windows installer, for one user and with no administrator. installer.py runs it in the
; work folder, which holds the pictures and remove.nsh, and defines APP, TARGET and VERSION.

Unicode true
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "Perceptron Lab"
!define PROGRAM "$INSTDIR\perceptron-lab.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define FILE_TYPE "PerceptronLab.Experiment"
!define SUFFIX_KEY "Software\Classes\.perceptron"
!define TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\perceptron-lab"

Name "${NAME}"
OutFile "${TARGET}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP side.bmp
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(FILES_STAY)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows's own language chooses.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!macro Text id english chinese
    LangString ${id} ${LANG_ENGLISH} "${english}"
    LangString ${id} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Text EXPERIMENT "${NAME} experiment" "感知机实验"
!insertmacro Text PURPOSE "Learn and teach the perceptron, one update at a time" \
    "感知机实验室：逐次更新，学习和讲授感知机"
!insertmacro Text TOO_OLD "${NAME} needs 64-bit Windows 10 or newer." \
    "${NAME} 需要 64 位 Windows 10 或更高版本。"
!insertmacro Text STILL_OPEN "${NAME} is open. Save your work and close it, then choose Retry." \
    "${NAME} 正在运行。请保存并关闭它，然后选择“重试”。"
!insertmacro Text FILES_STAY "${NAME} will be removed. Your files and settings stay." \
    "即将卸载 ${NAME}。你的文件和设置会保留。"

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(STILL_OPEN)" /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "$(TOO_OLD)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ; The libraries of an earlier version must not mix with these.
    !insertmacro WaitUntilClosed
    ${If} ${FileExists} "${PROGRAM}"
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${APP}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath "$DOCUMENTS" ; where the shortcut starts the app
    CreateShortcut "${SHORTCUT}" "${PROGRAM}" "" "${PROGRAM}" 0 SW_SHOWNORMAL "" "$(PURPOSE)"

    WriteRegStr HKCU "${SUFFIX_KEY}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${TYPE_KEY}" "" "$(EXPERIMENT)"
    WriteRegStr HKCU "${TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${APP_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APP_KEY}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${APP_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed
    !include remove.nsh
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    RMDir /r "$LOCALAPPDATA\perceptron-lab\Cache" ; the compiled loops

    ; A later copy in another folder has taken these over.
    ReadRegStr $0 HKCU "${APP_KEY}" InstallLocation
    ${If} $0 == $INSTDIR
        Delete "${SHORTCUT}"
        ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
        ${If} $0 == "${FILE_TYPE}"
            DeleteRegKey HKCU "${SUFFIX_KEY}"
        ${EndIf}
        DeleteRegKey HKCU "${TYPE_KEY}"
        DeleteRegKey HKCU "${APP_KEY}"
        !insertmacro AnnounceFileTypes
    ${EndIf}
SectionEnd
