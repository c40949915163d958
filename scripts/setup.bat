@echo off
rem Creates or refreshes .venv from the pinned versions. Usage: scripts\setup [EXTRA]
setlocal
rem Each is tried, not looked up: Windows has a python.exe that only points to the Store.
call :try "%~dp0..\.venv\Scripts\python.exe"
if defined PYTHON call :try "%PYTHON%"
call :try py.exe
call :try python.exe
if not defined found goto none
"%found%" "%~dp0prepare.py" %*
exit /b %errorlevel%

:none
echo Perceptron Lab needs Python 3.14 or 3.15. Install it from python.org, or set PYTHON to its path. 1>&2
exit /b 1

:try
if defined found exit /b
%1 -c "import sys; sys.exit(42)" >nul 2>nul
if %errorlevel% == 42 set "found=%~1"
exit /b
