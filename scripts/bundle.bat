@echo off
rem Builds the installer into dist\. It needs NSIS.
setlocal
call "%~dp0setup.bat" bundle
if errorlevel 1 exit /b 1
cd /d "%~dp0.."
.venv\Scripts\python.exe -m bundling.build
exit /b %errorlevel%
