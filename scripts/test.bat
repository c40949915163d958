@echo off
rem Runs the tests; no window opens. Arguments go to pytest.
setlocal
call "%~dp0setup.bat" dev
if errorlevel 1 exit /b 1
cd /d "%~dp0.."
if not defined OPENBLAS_NUM_THREADS set OPENBLAS_NUM_THREADS=1
.venv\Scripts\python.exe -m pytest %*
exit /b %errorlevel%
